package bot

import (
	"cmp"
	"fmt"
	"regexp"
	"strconv"
	"testing"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/features/movein/ratinglist"
	"xobot/bot/internal/room"
	"xobot/game/sharedtest"
)

// BenchmarkImport gives the dearest part of an import as a multiple of /help. A part is the tasks of one kind that a message or a
// step brings, the delivery of its file among them. Its cost is its least in any run, so use -benchtime 3x.
func BenchmarkImport(b *testing.B) {
	for _, size := range []struct{ rows, seen int }{{5000, 5000}, {5000, 0}, {ratinglist.MostRows, ratinglist.MostRows / 2}} {
		b.Run(fmt.Sprintf("rows=%d,seen=%d", size.rows, size.seen), func(b *testing.B) {
			costs := map[string]time.Duration{}
			var helps []time.Duration
			for b.Loop() {
				r := &reading{club: newClub(b, nil)}
				file := r.longList(size.rows, size.seen)
				for range 20 {
					help, _ := r.costOf("boss", "/help")
					helps = append(helps, help.inWriter)
				}
				measure := func(name string, work func()) {
					before := r.writerTimeByKind()
					work()
					for kind, total := range r.writerTimeByKind() {
						if spent, part := total-before[kind], name+": "+kind; spent > 0 {
							costs[part] = min(cmp.Or(costs[part], spent), spent)
						}
					}
				}
				measure("the preview", func() { r.importList(file) })
				measure("the confirmation", func() { r.say("boss", "/mod confirm") })
				for i := 0; query[bool](r.club, `SELECT 1 FROM imports`); i++ {
					measure(fmt.Sprint("step ", i), func() { r.advance(10 * time.Millisecond) })
				}
				r.expectLongList(size.rows, size.seen)
				for _, said := range []string{"/top", "/mod arrivals", "/mod arrivals list page=200", "/mod arrivals drop", "/mod confirm"} {
					measure(said, func() { r.say("boss", said) })
				}
			}
			b.ReportMetric(0, "ns/op")
			reportDearest(b, "helps/writer", costs, helps)
		})
	}
}

var writerSumsByKind = regexp.MustCompile(`(?m)^xobot_writer_seconds_sum{kind="(.*)"} (\S+)$`)

func (c *club) writerTimeByKind() map[string]time.Duration {
	spent := map[string]time.Duration{}
	for _, sum := range writerSumsByKind.FindAllStringSubmatch(c.metrics(), -1) {
		seconds, err := strconv.ParseFloat(sum[2], 64)
		c.must(err)
		spent[sum[1]] = time.Duration(seconds * float64(time.Second))
	}
	return spent
}

func TestLookingForArrivalsCostsTheSameWithAnyList(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	r := &reading{club: newClub(t, nil)}
	r.steps("ann: /help")
	acted := func() (allocations uint64) {
		r.must(r.bot.look(t.Context(), func(s command.Scope) {
			allocations = uint64(testing.AllocsPerRun(20, func() { feature.Acted.Fire(s.Env, room.PersonID(firstPerson)) }))
		}))
		return allocations
	}
	without := acted()
	r.importList(r.longList(500, 0), "boss: /mod confirm", "+1s", "  = rating list is in")
	if with := acted(); with > without {
		t.Errorf("%d allocations with waiting names, and %d without", with, without)
	}
}
