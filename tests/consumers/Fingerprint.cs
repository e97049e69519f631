// Prints the fingerprint of the pinned games.
using System;
using Blackjack;

static class Fingerprint
{
    const long Modulus = 1000000007;

    static long Mix(long hash, long x) => (hash * 31 + (x % Modulus + Modulus) % Modulus) % Modulus;

    static long MixRound(long hash, Game game)
    {
        game.Deal(10, 25, 5);
        while (!game.Over)
            game.Act(game.LegalActions[game.Step % (ulong)game.LegalActions.Length]);
        foreach (var e in game.Events())
        {
            var dealt = e.Kind == EventKind.Card || e.Kind == EventKind.Reveal;
            if (dealt && e.Card >= 0) hash = Mix(hash, e.Card);
        }
        return Mix(hash, game.Net);
    }

    static void Main()
    {
        string[] ruleSets = {
            "vegas-strip", "european", "fixed-aces",
            "decks=1 penetration=1 H17 ES RSA HSA charlie=6", "decks=0 6:5",
        };
        long hash = 0;
        foreach (var rules in ruleSets)
        {
            using (var game = new Game(rules, seats: 3, seed: 2026))
            {
                for (var round = 0; round < 400; round++) hash = MixRound(hash, game);
            }
        }
        Console.WriteLine(hash);
    }
}
