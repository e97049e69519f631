// Blackjack in a terminal, told from the events, as a Unity scene would animate them.
//     mcs Play.cs Blackjack.cs && mono Play.exe [RULES] [SEED]
using System;
using System.Linq;
using Blackjack;

static class Play
{
    static void Main(string[] args)
    {
        var seed = args.Length > 1 ? ulong.Parse(args[1]) : (ulong?)null;
        using (var game = new Game(args.Length > 0 ? args[0] : "vegas-strip", seed: seed))
        {
            while (PlayRound(game)) { }
        }
    }

    // Returns false if the input ends first.
    static bool PlayRound(Game game)
    {
        game.Deal(10);
        for (var told = Tell(game, 0); !game.Over; told = Tell(game, told))
        {
            Console.Write(string.Join(" ", game.LegalActions).ToLowerInvariant() + " > ");
            var answer = Console.ReadLine();
            if (answer == null) return false;
            try
            {
                if (Enum.TryParse(answer, true, out GameAction action)) game.Act(action);
            }
            catch (BlackjackException refusal)
            {
                Console.WriteLine(refusal.Message);
            }
        }
        return true;
    }

    // Tells the events after the first `told`, and returns how many there are.
    static int Tell(Game game, int told)
    {
        var events = game.Events();
        foreach (var e in events.Skip(told))
        {
            if (e.Card >= 0)
                Console.WriteLine($"{(e.Seat < 0 ? "Dealer:" : "You:"),-7} {e.CardName} ({e.Value})");
            else if (e.Kind == EventKind.Payment)
                Console.WriteLine($"{e.Outcome.ToString().ToLowerInvariant()} {e.Amount:+0;-0}\n");
        }
        return events.Length;
    }
}
