package tournament

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/gametype"
	"xobot/bot/internal/list"
	"xobot/bot/internal/room"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/tableui"
	"xobot/game"
)

// options are what moderators have set, by the names and in the form that their parameters give. They
// are stored so, and anything missing has its default.
type options map[string]string

const (
	day         = 24 * time.Hour
	mostPlayers = 512
)

func optionParams() []command.Param {
	gameType, opening, clock := tableui.GameParam(), tableui.OpeningParam(), tableui.ClockParam("clock")
	gameType.Key, clock.Key = "event_game", "event_time"
	readClock := clock.Read
	clock.Read = func(word string) (string, bool) { value, ok := readClock(word); return value, ok && value != "untimed" }

	tieBreaks := command.Choices(pairing.Median, pairing.Buchholz, pairing.CutOne, pairing.Berger, pairing.Progressive,
		pairing.Direct, pairing.Wins, pairing.Performance)
	params := []command.Param{
		{
			Name: "format", Key: "event_format",
			Choices:   command.Choices(pairing.Swiss, pairing.RoundRobin, pairing.Knockout, pairing.DoubleKnockout, pairing.Arena),
			Spellings: formatSpellings(), Hints: map[string]text.ID{"team": "team.no_format", "teams": "team.no_format"},
		},
		{Name: "start", Phrase: isStart, EndsLikeText: endsLikeName},
		{Name: "rounds", Read: countFrom(1, 30)},
		gameType, opening, clock,
		{Name: "games", Read: countFrom(1, 10)},
		boardsParam(),
		command.Switch("rated", ""),
		command.Switch("double", ""),
		{Name: "players", Aliases: []string{"max", "maxplayers"}, Read: countFrom(2, mostPlayers)},
		{Name: "minelo", Read: countFrom(0, 9999)},
		{Name: "maxelo", Read: countFrom(0, 9999)},
		{Name: "tiebreaks", Kind: command.List, Spellings: map[string]string{"sb": string(pairing.Berger)},
			Read: func(word string) (string, bool) { return word, slices.Contains(tieBreaks, word) }},
		{Name: "checkin", Read: timeFrom(time.Minute, day),
			Spellings: map[string]string{room.On: "10m", "yes": "10m", room.Off: "0s", "no": "0s"}},
		{Name: "pause", Read: timeFrom(0, 7*day), Spellings: map[string]string{"0": "0s"}},
		{Name: "noshow", Read: timeFrom(30*time.Second, 14*day)},
		{Name: "round", Read: timeFrom(time.Hour, 60*day), Spellings: map[string]string{room.Off: "0s"}},
		{Name: "duration", Read: timeFrom(5*time.Minute, day)},
		{Name: "repeat", Choices: []string{"weekly", "never"}, Spellings: map[string]string{room.Off: "never", "no": "never"}},
		{Name: "zone", Aliases: []string{"timezone", "tz"}, Read: command.ReadZone},
	}
	// Any other word may be part of the name.
	for i := range params {
		params[i].Unnamed = func(word string) bool { return params[i].Name == clock.Name && strings.Contains(word, "+") }
	}
	return params
}

func formatSpellings() map[string]string {
	spellings := map[string]string{"rr": string(pairing.RoundRobin), "ko": string(pairing.Knockout), "cup": string(pairing.Knockout)}
	for _, name := range doubleKnockoutNames {
		command.AddSpellings(spellings, string(pairing.DoubleKnockout), name, strings.ReplaceAll(name, " ", "-"),
			strings.ReplaceAll(name, " ", ""))
	}
	return spellings
}

var doubleKnockoutNames = []string{"double knockout", "double elimination", "double elim", "double ko", "dko"}

// cutFrom takes a format and a game that end a name in lower case, as in "Friday Cup knockout", unless the call names
// its own. They stay in a name that is itself in lower case, where nothing sets them apart from it.
func (o options) cutFrom(c *command.Call, name string) string {
	words, takes := strings.Fields(name), command.Command{Params: optionParams()}
	for _, param := range []string{"format", "game", "format"} {
		for _, spelling := range doubleKnockoutNames {
			rest, found := strings.CutSuffix(strings.ReplaceAll(strings.Join(words, " "), "double-", "double "), " "+spelling)
			if found && c.Arg("format")+o["format"] == "" {
				o["format"], words = string(pairing.DoubleKnockout), words[:len(strings.Fields(rest))]
			}
		}
		last := len(words) - 1
		if last > 0 && c.Arg(param)+o[param] == "" && slices.Contains(takes.Param(param).Choices, words[last]) {
			o[param], words = words[last], words[:last]
		}
	}
	if name != "" && unicode.IsLower([]rune(name)[0]) {
		return name
	}
	return strings.Join(words, " ")
}

func countFrom(least, most int) func(string) (string, bool) {
	return func(word string) (string, bool) {
		n, err := strconv.Atoi(word)
		return strconv.Itoa(n), err == nil && n >= least && n <= most
	}
}

func timeFrom(least, most time.Duration) func(string) (string, bool) {
	return func(word string) (string, bool) {
		d, ok := command.ParseDuration(word)
		return word, ok && d >= least && d <= most
	}
}

func (o options) count(name string, usual int) int {
	if n, err := strconv.Atoi(o[name]); err == nil {
		return n
	}
	return usual
}

func (o options) duration(name string, usual time.Duration) time.Duration {
	if d, ok := command.ParseDuration(o[name]); ok {
		return d
	}
	return usual
}

// format is how the players are paired.
func (o options) format() pairing.Format {
	if o.boards() > 0 {
		return pairing.Boards
	}
	return o.chosenFormat()
}

// chosenFormat is how the players are paired or, with team matches, the teams. Those are usually few enough for all to meet.
func (o options) chosenFormat() pairing.Format {
	if o["format"]+o["rounds"] == "" && o.boards() > 0 {
		return pairing.RoundRobin
	}
	return cmp.Or(pairing.Format(o["format"]), pairing.Swiss)
}

func (o options) games() int {
	if o.format() == pairing.Arena {
		return 1
	}
	return o.count("games", 1)
}

func (o options) checkIn() time.Duration { return o.duration("checkin", 0) }

func (o options) pause() time.Duration { return o.duration("pause", time.Minute) }

// roundLength is set in a slow league.
func (o options) roundLength() time.Duration {
	if o.format() == pairing.Arena {
		return 0
	}
	return o.duration("round", 0)
}

func (o options) arenaLength() time.Duration { return o.duration("duration", time.Hour) }

func (o options) weekly() bool { return o["repeat"] == "weekly" }

func (o options) terms() table.Terms {
	clock, _ := game.ParseClock(cmp.Or(o["time"], "5+3"))
	name := cmp.Or(gametype.Type(o["game"]), gametype.Swap2)
	return table.Terms{Type: name, Settings: name.With(game.Opening(o["opening"]), clock), ClockChosen: true,
		Rated: o["rated"] != room.Off}
}

// noShow gives a whole turn in a game of days, and in a league as long as being ready holds.
func (o options) noShow() time.Duration {
	if clock := o.terms().Settings.Clock; clock.PerTurn {
		return o.duration("noshow", clock.Total)
	}
	if o.roundLength() > 0 {
		return o.duration("noshow", readyFor)
	}
	return o.duration("noshow", 3*time.Minute)
}

// deciderClock is for a level knockout pairing: half the time, and no more than 3+2.
func (o options) deciderClock() game.Clock {
	clock := o.terms().Settings.Clock
	switch {
	case clock.PerTurn && o.roundLength() == 0:
		// Without a league's Ready there is no telling when both players are there.
		return game.Clock{Total: day, PerTurn: true}
	case clock.PerTurn:
		return game.Clock{Total: 10 * time.Minute, Increment: 10 * time.Second}
	}
	const step = 15 * time.Second
	return game.Clock{Total: max(step, min((clock.Total/2).Truncate(step), 3*time.Minute)),
		Increment: min(clock.Increment, 2*time.Second)}
}

const mostTieBreaks = 4

func (o options) namedTieBreaks() []pairing.TieBreak {
	return list.Map(strings.Fields(o["tiebreaks"]), func(name string) pairing.TieBreak { return pairing.TieBreak(name) })
}

// tieBreaks is the players' order. With team matches, the named one is for the teams.
func (o options) tieBreaks() []pairing.TieBreak {
	order := o.namedTieBreaks()
	if len(order) == 0 || o.format().IsKnockout() || o.boards() > 0 {
		return o.format().DefaultTieBreaks()
	}
	return order
}

// unused lists the options that are set, and that the format has no use for.
func (o options) unused() []string {
	useless := map[pairing.Format][]string{
		pairing.Swiss:          {"double", "duration"},
		pairing.RoundRobin:     {"rounds", "duration"},
		pairing.Knockout:       {"rounds", "double", "duration", "tiebreaks"},
		pairing.DoubleKnockout: {"rounds", "double", "duration", "tiebreaks"},
		pairing.Arena:          {"rounds", "games", "double", "pause", "round"},
	}[o.chosenFormat()]
	return slices.DeleteFunc(useless, func(name string) bool { return o[name] == "" })
}
