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

// BenchmarkExport gives what a file that goes through the outbox costs the writer, as a multiple of /help for each megabyte. Each
// cost is the least in any run, so use -benchtime 5x.
func BenchmarkExport(b *testing.B) {
	r := &reading{club: newClub(b, nil)}
	r.steps("ann in group: /play <@bob> first", "bob in group: /join | /resign", "boss in group-dm: /start",
		`INSERT INTO ledger (room_id, person_id, change, reason, at) WITH RECURSIVE n(i) AS
		(SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 40000) SELECT room_id, person_id, 0, 'merge', at FROM n, ledger`)
	cost := func(steps ...string) (spent time.Duration) {
		before := r.writerTimeByKind()
		r.steps(steps...)
		for kind, total := range r.writerTimeByKind() {
			spent = max(spent, total-before[kind])
		}
		return spent
	}
	help, export, size := time.Hour, time.Hour, 0
	for b.Loop() {
		help, export = min(help, cost("+1h", "boss: /help")), min(export, cost("boss in group: /mod export ledger"))
		for _, shown := range r.fresh {
			if shown.File != nil {
				size = len(shown.File.Content)
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(size)/1e6, "MB")
	b.ReportMetric(float64(export)/float64(help)/(float64(size)/1e6), "helps/MB")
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
