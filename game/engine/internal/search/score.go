package search

// Scores are for the side to move. A five made n plies from the root scores Win - n.
const (
	Win      = 30000
	infinity = Win + 1
	// decisive is the least score of a forced win, and above every evaluation.
	decisive = Win - 1000
)

func winAt(height int) int  { return Win - height }
func lossAt(height int) int { return height - Win }

// Decided reports whether a score is a forced win or loss.
func Decided(score int) bool { return score >= decisive || score <= -decisive }

// shifted moves a forced result some plies further off, and leaves an evaluation alone.
func shifted(score, plies int) int {
	switch {
	case score >= decisive:
		return score - plies
	case score <= -decisive:
		return score + plies
	default:
		return score
	}
}
