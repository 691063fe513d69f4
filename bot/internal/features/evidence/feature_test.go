package evidence

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/job"
	"xobot/bot/internal/text"
	"xobot/bot/internal/think"
	"xobot/game"
	"xobot/game/engine/agreement"
	"xobot/game/record"
)

func TestASlowSearchIsStoppedAndReportsWhatItHas(t *testing.T) {
	var played *game.Game
	for judged := range record.Judge(strings.NewReader("h8 i9 j6 g9 h9 h7 i8 g8 g7 f6"), game.Renju) {
		played = judged.Game
	}
	synctest.Test(t, func(t *testing.T) {
		f := &findings{own: []*side{{game: played}, {game: played}, {game: played}}}
		meter, began := new(agreement.Meter), time.Now()
		// Live games take the core once the first side is measured.
		pause := func() {
			if f.own[0].tally != nil && time.Since(began) <= time.Minute {
				time.Sleep(time.Minute + time.Second)
			}
		}
		tools := &think.Tools{Meter: func() *agreement.Meter { return meter }, Pause: pause}
		err := measure(t.Context(), job.Worker{Tools: tools}, f.own)
		if left := len(f.unmeasured()); err != nil || left != 2 {
			t.Errorf("%d sides are left, and the error is %v", left, err)
		}
		if got := (reporter{command.Scope{Printer: text.In("en")}, f}).matches().String(); !strings.Contains(got, "Time ran out") {
			t.Error(got)
		}
	})
}
