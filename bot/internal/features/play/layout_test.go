package play

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"xobot/bot/chat"
)

func TestButtonsKeepTheirOrderAndLeaveAPlaceUnderTwoMenus(t *testing.T) {
	const rowsLeft = mostRows - 2
	lots := rand.New(rand.NewPCG(1, 0))
	for range 1000 {
		groups := make([][]chat.Button, 4)
		for n := range lots.IntN(rowsLeft * mostInRow) {
			group := &groups[lots.IntN(len(groups))]
			*group = append(*group, chat.Button{Data: strconv.Itoa(n)})
		}
		want := slices.Concat(groups...)
		rows := layOut(rowsLeft, groups...)
		isMisfit := func(row []chat.Button) bool { return len(row) == 0 || len(row) > mostInRow }
		if len(rows) > rowsLeft || slices.ContainsFunc(rows, isMisfit) || !slices.Equal(slices.Concat(rows...), want) {
			t.Fatalf("%v are laid out as %v", groups, rows)
		}
	}
}
