package command

import "github.com/hbollon/go-edlib"

// nearest gives the candidate that a word is most likely a slip for, if it is close to any. A slip
// is a letter added, dropped, changed or swapped with its neighbour.
func nearest(word string, candidates []string) (string, bool) {
	typed := []rune(word)
	if len(typed) < 3 || len(typed) > 20 {
		return "", false
	}
	best, least := "", 2
	if len(typed) > 4 {
		least = 3
	}
	for _, candidate := range candidates {
		if slips := edlib.OSADamerauLevenshteinDistance(word, candidate); slips < least {
			best, least = candidate, slips
		}
	}
	return best, best != ""
}
