// A small P/Invoke binding: the part of blackjack.h that a simple table needs.
using System;
using System.Linq;
using System.Runtime.InteropServices;

namespace Blackjack
{
    public enum GameAction
    {
        Stand, Decline, Hit, Double, Split, Surrender, Insure, EvenMoney, Switch
    }

    public enum Outcome
    {
        None = -1, Win, Lose, Push, Bust, Natural, Surrender, Charlie, EvenMoney, Bonus
    }

    public enum EventKind
    {
        Shuffle, Burn, Bet, Card, Offer, Action, Move, Peek, Reveal, Payment, InsurancePayment,
        Refund, Cancel, End, SideBet, SideBetResult, SideBetPayment, Switch
    }

    /// <summary>Seat is -1 for the dealer, and Card is -1 for one dealt face down.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct GameEvent
    {
        public uint Size;
        public EventKind Kind;
        public int Seat, Hand, Card, Value, Soft, Natural;
        public uint LegalActions;
        public GameAction Action;
        public Outcome Outcome;
        public int CardsLeft;
        public long Amount, Bankroll;

        public string CardName => Marshal.PtrToStringAnsi(Native.bj_card_name(Card));
    }

    public sealed class BlackjackException : Exception
    {
        public BlackjackException(int status, string message) : base(message) { Status = status; }

        public int Status { get; }
    }

    public sealed class Game : IDisposable
    {
        readonly GameHandle handle;

        public Game(string rules, int seats = 1, long? bankroll = null, ulong? seed = null)
        {
            Check(Native.bj_game_create_from_text(
                rules, seats, Pointer(bankroll), Pointer(seed), out handle));
        }

        public void Deal(params long[] bets) =>
            Check(Native.bj_game_deal(handle, bets, (UIntPtr)bets.Length));

        public void Act(GameAction action) => Check(Native.bj_game_act(handle, action));

        public bool Over => LegalActions.Length == 0;

        public ulong Step
        {
            get { Check(Native.bj_game_step(handle, out ulong step)); return step; }
        }

        public long Net
        {
            get { Check(Native.bj_game_net(handle, out long net)); return net; }
        }

        /// <summary>The passive choice comes first.</summary>
        public GameAction[] LegalActions
        {
            get
            {
                uint legal;
                Check(Native.bj_game_legal_actions(handle, out legal));
                return Enumerable.Range(0, 32).Where(bit => (legal >> bit & 1) != 0)
                    .Select(bit => (GameAction)bit).ToArray();
            }
        }

        /// <summary>What happened in this round so far.</summary>
        public GameEvent[] Events()
        {
            Check(Native.bj_game_event_count(handle, out UIntPtr count));
            var events = new GameEvent[(int)count];
            var size = (UIntPtr)Marshal.SizeOf<GameEvent>();
            for (var i = 0; i < events.Length; i++)
                Check(Native.bj_game_event(handle, (UIntPtr)i, out events[i], size));
            return events;
        }

        public void Dispose() => handle.Dispose();

        static T[] Pointer<T>(T? value) where T : struct =>
            value.HasValue ? new[] { value.Value } : null;

        static void Check(int status)
        {
            if (status == 0) return;
            throw new BlackjackException(status, Marshal.PtrToStringUTF8(Native.bj_last_error()));
        }
    }

    sealed class GameHandle : SafeHandle
    {
        public GameHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle() => Native.bj_game_free(handle) == 0;
    }

    static class Native
    {
        const string Library = "blackjack";
        const CallingConvention Cdecl = CallingConvention.Cdecl;

        // Returned text is an IntPtr: as a string, the runtime would free the library's memory.
        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr bj_last_error();

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern IntPtr bj_card_name(int card);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int bj_game_create_from_text(
            [MarshalAs(UnmanagedType.LPUTF8Str)] string rules, int seats, long[] bankroll,
            ulong[] seed, out GameHandle game);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int bj_game_free(IntPtr game);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int bj_game_deal(GameHandle game, long[] bets, UIntPtr count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int bj_game_act(GameHandle game, GameAction action);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int bj_game_legal_actions(GameHandle game, out uint actions);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int bj_game_step(GameHandle game, out ulong step);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int bj_game_net(GameHandle game, out long net);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int bj_game_event_count(GameHandle game, out UIntPtr count);

        [DllImport(Library, CallingConvention = Cdecl)]
        public static extern int bj_game_event(
            GameHandle game, UIntPtr index, out GameEvent gameEvent, UIntPtr size);
    }
}
