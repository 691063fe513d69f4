package notation

import "xobot/game"

// IsMove reports whether a play is written as a move. The others are an opening's swaps and offers.
func IsMove(play game.Action) bool {
	return play.Kind == game.Place || play.Kind == game.Choose || play.Kind == game.Pass
}

// After gives a game as it stood after some plays, or at its start or end.
func After(whole *game.Game, plays int) (*game.Game, error) {
	return game.Replay(whole.Settings(), whole.Plays()[:min(max(plays, 0), len(whole.Plays()))])
}
