package solver

import "xobot/game/engine/internal/proof"

// Replays reports whether the replay finds that a tree wins in the job's position.
func (s *Searcher) Replays(tree *proof.Attack) bool {
	return s.firstThatWins([]*proof.Attack{tree}) != nil
}
