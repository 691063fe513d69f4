package bot

import (
	"cmp"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"xobot/bot/internal/command"
	"xobot/bot/internal/room"
)

// worstTexts gives what may follow a command's name: the most that Telegram carries, the most that is read, and nothing.
func worstTexts() map[string]string {
	texts := map[string]string{"nothing": "", "a name": "@Nobody", "the event": "T1"}
	for kind, piece := range map[string]string{
		"words": "a ", "ligatures": "\uFDFA", "short ligatures": "\u321D",
		"zones": "Europe/Pragu zone=Asia/Tokyo ", "dates": "start=fri 19:00 2027-01-04 12.1. ",
		"days": "в 7 пт 1.2. v pá 7 ", "numerals": "一二三日金7時", "all scripts": "a 1 я 일 一 ",
		"mentions": "<@p1> @p2 ", "points": "h8 ", "tables": "＃1 ", "codes": "abcd ", "commands": "play ", "digits": "9",
	} {
		long := []rune(strings.Repeat(piece, 4096))
		texts["4,096 of "+kind] = string(long[:4096-len("/tournament standings ")])
		words := strings.Fields(string(long[:950]))
		texts["the limit of "+kind] = strings.Join(words[:min(len(words), 77)], " ")
	}
	return texts
}

// crowdedDatabase has a room of 5,000 people, 512 of whom are in the second round of a Swiss, and 199 at open tables.
// All have a code for /link, and "boss" plays in the Swiss.
func crowdedDatabase(b *testing.B) []byte {
	b.Helper()
	c := newClub(b, nil)
	c.say("boss", "/tournament create Open format=swiss rounds=9 game=classic clock=30+0")
	c.write(func(s command.Scope) {
		_, in := c.place("", "")
		for i := range 5000 {
			person := room.Identify(s.Tx, s.Now, "guild", in, userNamed(fmt.Sprint("p", i))).Person
			room.IssueCode(s.Tx, s.Now, room.PersonCode, int64(person))
		}
	})
	entrants := []string{"boss"}
	for i := range 511 {
		entrants = append(entrants, fmt.Sprint("p", i))
	}
	for _, person := range entrants {
		c.say(person, "/tournament join")
	}
	c.say("boss", "/tournament start")
	for _, person := range entrants {
		c.say(person, "/resign")
	}
	c.advance(time.Minute)
	for i := range 199 {
		c.say(fmt.Sprint("p", 1000+i), "/play")
	}
	if live := query[int](c, `SELECT count(*) FROM tables WHERE state = 'live' AND event_round = 2`); live < 250 {
		b.Fatalf("the second round has %d games", live)
	}
	c.stop()
	content, err := os.ReadFile(c.database)
	c.must(err)
	c.start(c.bot.Now())
	return content
}

var writerSums = regexp.MustCompile(`(?m)^xobot_writer_seconds_sum{.*} (\S+)$`)

// writerTime is all that the bot has spent in the writer, commits aside.
func (c *club) writerTime() (spent time.Duration) {
	for _, sum := range writerSums.FindAllStringSubmatch(c.metrics(), -1) {
		seconds, err := strconv.ParseFloat(sum[1], 64)
		c.must(err)
		spent += time.Duration(seconds * float64(time.Second))
	}
	return spent
}

// cost is what a message takes, with all that follows from it.
type cost struct{ inWriter, inProcess time.Duration }

func (c *club) costOf(person, said string) (spent cost, refused bool) {
	s, in := c.place("", person)
	event, posts, before := c.typed(s, in, person, said), len(s.since(0)), c.writerTime()
	began := time.Now()
	c.submit(s, event)
	spent.inProcess = time.Since(began)
	spent.inWriter = c.writerTime() - before
	return spent, slices.ContainsFunc(s.since(posts), func(p post) bool { return p.Code != "" })
}

// BenchmarkWorstText gives the dearest message as a multiple of /help, and logs the next ones. Each command gets a fresh copy of
// the database, and each message's cost is its least in any run, so use -benchtime 3x.
func BenchmarkWorstText(b *testing.B) {
	crowded, texts := crowdedDatabase(b), worstTexts()
	c := newClub(b, nil)
	// An event with the id of one that the database has had would be dropped unread.
	c.events = 1_000_000
	inWriter, inProcess := map[string]time.Duration{}, map[string]time.Duration{}
	keepLeast := func(costs map[string]time.Duration, name string, spent time.Duration) {
		costs[name] = min(cmp.Or(costs[name], spent), spent)
	}
	var helpInWriter, helpInProcess []time.Duration
	prefixes := []string{"", "xobot "}
	for _, named := range c.bot.services.Commands.Typable() {
		prefixes = append(prefixes, "/"+named.Name+" ")
	}
	for b.Loop() {
		for _, prefix := range prefixes {
			c.stop()
			c.must(os.WriteFile(c.database, crowded, 0o600))
			c.stages["guild"].posts = nil
			c.start(testStart)
			c.costOf("p4999", "/help")
			help, _ := c.costOf("p4999", "/help")
			helpInWriter, helpInProcess = append(helpInWriter, help.inWriter), append(helpInProcess, help.inProcess)
			for _, person := range []string{"p4999", "boss"} {
				for _, kind := range slices.Sorted(maps.Keys(texts)) {
					name := person + ": " + prefix + kind
					spent, refused := c.costOf(person, prefix+texts[kind])
					if keepLeast(inWriter, name, spent.inWriter); refused {
						keepLeast(inProcess, name, spent.inProcess)
					}
				}
			}
		}
	}
	b.ReportMetric(0, "ns/op")
	reportDearest(b, "helps/writer", inWriter, helpInWriter)
	reportDearest(b, "helps/refusal", inProcess, helpInProcess)
}

const mostHelps = 30

func reportDearest(b *testing.B, unit string, costs map[string]time.Duration, helps []time.Duration) {
	b.Helper()
	slices.Sort(helps)
	help := helps[len(helps)/2]
	names := slices.SortedFunc(maps.Keys(costs), func(a, z string) int { return cmp.Compare(costs[z], costs[a]) })
	b.ReportMetric(float64(costs[names[0]])/float64(help), unit)
	report := []string{fmt.Sprintf("%s, of %d messages, where /help takes %v:", unit, len(names), help)}
	for _, name := range names[:20] {
		report = append(report, fmt.Sprintf("%6.1f %s", float64(costs[name])/float64(help), name))
	}
	b.Log(strings.Join(report, "\n"))
	if costs[names[0]] > mostHelps*help {
		b.Errorf("%s costs more than %d times a /help", names[0], mostHelps)
	}
}
