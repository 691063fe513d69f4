package simulation

import (
	"fmt"
	"slices"
	"strings"

	"xobot/adapters/internal/fakediscord"
	"xobot/game"
)

// plan is what a seed's people mean to do.
type plan struct {
	linked bool
	// sharded gives the bot two connections to Discord: one for the server, and one for private chats.
	sharded bool
	// live gives it a live board.
	live bool
	// hurried people get there by the button, since an answer to /live in the group takes seconds of real time.
	hurried bool
	// steps is how many there are with faults, and tables how many people open outside the tournament.
	steps, tables int
	// host's moderator runs the tournament. It is nil if there is none.
	host            community
	format, options string
	entrants        []string
}

// drawPlan gives every third seed a tournament, which costs as much as all else in it.
func (s *simulation) drawPlan(seed int) plan {
	p := plan{linked: s.chance(75), sharded: seed%4 == 2, live: seed%8 < 4, steps: 16, tables: 2}
	if seed%3 != 1 {
		return p
	}
	p.steps, p.tables = 22, 1
	p.host, p.format = oneOf(s, s.communities()...), oneOf(s, "swiss", "roundrobin", "knockout", "arena")
	size, options := map[string]int{"swiss": 4, "roundrobin": 3, "knockout": 3, "arena": 2}[p.format], "pause=10s"
	switch p.format {
	case "swiss":
		options += " rounds=2"
	case "arena":
		options = "duration=5m"
	}
	p.options = fmt.Sprintf("format=%s %s game=%s time=%s",
		p.format, options, oneOf(s, "classic", "swap2", "renju"), oneOf(s, "3+2", "5+3"))
	people := s.roommates(p, p.host)
	s.random.Shuffle(len(people), func(i, j int) { people[i], people[j] = people[j], people[i] })
	p.entrants = people[:size]
	return p
}

func (s *simulation) roommates(p plan, of community) []string {
	if p.linked {
		return append(s.discord.people(), s.telegram.people()...)
	}
	return of.people()
}

// action is something that a person has made up their mind to do. It may reach the bot much later.
type action struct {
	name, what string
	do         func()
	onPage     bool
}

func (s *simulation) do(d action) {
	s.trace.add("%s: %s", d.name, d.what)
	d.do()
}

func (s *simulation) command(name, line string) action {
	return action{name: name, what: line, do: func() { s.communityOf(name).command(name, line) }}
}

func (s *simulation) commandAt(shown post, name, line string) action {
	return action{name: name, what: line, do: func() { shown.command(name, line) }}
}

// tapping turns a typed action into taps on a message, if that has the labels. Discord shows at once that a
// tap has failed, so during an outage its users type.
func (s *simulation) tapping(typed action, on post, labels ...string) action {
	if slices.ContainsFunc(labels, func(label string) bool { return !on.offers(label) }) {
		return typed
	}
	return action{name: typed.name, what: typed.what + " (by taps)", do: func() {
		onDiscord := s.communityOf(typed.name) == s.discord
		if onDiscord && s.outages[s.discord] != nil {
			typed.do()
			return
		}
		for _, label := range labels {
			if onDiscord && s.chance(10) {
				s.noteFault("the answer to a tap fails")
				s.discord.FailNext(fakediscord.Callback, 1, fakediscord.Failure{Status: oneOf(s, 0, 500), TakesEffect: s.chance(50)})
			}
			on.tap(typed.name, label)
		}
	}}
}

// act has up to three people do something at the same moment.
func (s *simulation) act() {
	actions := s.possibleActions()
	s.random.Shuffle(len(actions), func(i, j int) { actions[i], actions[j] = actions[j], actions[i] })
	for _, d := range actions[:min(len(actions), 1+s.random.IntN(3))] {
		s.do(d)
	}
}

func (s *simulation) possibleActions() []action {
	actions := slices.Concat(s.tournamentActions(), s.tableActions())
	for _, g := range s.state.live() {
		if g.mover() == xobot {
			continue
		}
		// Nobody moves before their screen shows that it is their turn, unless its board is gone.
		if s.sees(g, g.mover()) {
			actions = append(actions, s.answer(g))
		} else if s.unnoticed[g.id] {
			actions = append(actions, s.command(g.mover(), oneOf(s, "board "+g.number(), s.turn(g))))
		}
	}
	return actions
}

// tournamentActions gives the actions that would bring the tournament nearer to its start.
func (s *simulation) tournamentActions() []action {
	if s.plan.host == nil {
		return nil
	}
	moderator, states := s.plan.host.moderator(), s.db.column(`SELECT state FROM tournaments`)
	if len(states) == 0 {
		// Asked for again while the first request waits, there would be two.
		if s.isCutOff(s.plan.host) {
			return nil
		}
		return []action{s.command(moderator, "tournament create Cup "+s.plan.options)}
	}
	if states[0] != "open" {
		return nil
	}
	var actions []action
	entered := s.db.column(`SELECT name FROM entrants JOIN members USING (person_id)`)
	for _, name := range s.plan.entrants {
		if !slices.Contains(entered, name) {
			actions = append(actions, s.command(name, "tournament join"))
		}
	}
	if len(actions) == 0 {
		return []action{s.command(moderator, "tournament start")}
	}
	return actions
}

// tableActions gives an action that joins a table that is open, or else one that opens a table.
func (s *simulation) tableActions() []action {
	if open := s.db.column(`SELECT '#' || id || ' ' || name FROM tables JOIN players ON table_id = id AND role = 0
		JOIN members USING (room_id, person_id) WHERE state = 'waiting' ORDER BY id`); len(open) > 0 {
		number, host, _ := strings.Cut(open[0], " ")
		others := slices.DeleteFunc(s.roommates(s.plan, s.communityOf(host)), func(name string) bool { return name == host })
		guest := oneOf(s, others...)
		join := s.command(guest, "join "+number)
		for _, card := range s.communityOf(guest).posts() {
			if strings.HasPrefix(invisible.Replace(card.text), "Table "+number+" ") && card.reader == "" && s.chance(50) {
				return []action{s.tapping(join, card, "Join")}
			}
		}
		return []action{join}
	}
	opened := s.db.count(`SELECT coalesce(max(seq), 0) - (SELECT count(*) FROM tables WHERE match_id != 0)
		FROM sqlite_sequence WHERE name = 'tables'`)
	if opened >= s.plan.tables {
		return nil
	}
	terms := []string{
		oneOf(s, "play", "play", "play xobot"), "game=" + oneOf(s, "classic", "renju", "freestyle"),
		"opening=" + oneOf(s, "none", "none", "pro", "swap", "swap2", "swap2", "rif", "yamaguchi", "soosyrv8", "taraguchi10"),
		oneOf(s, "1+0", "5+3", "10+10", "1d", "untimed"), oneOf(s, "rated", "rated", "rated", "friendly"),
	}
	return []action{s.command(oneOf(s, oneOf(s, s.communities()...).people()...), strings.Join(terms, " "))}
}

// whereShown is a command of the mover's, given where they see their turn. Someone who sees it in both places mostly uses
// the page.
func (s *simulation) whereShown(g *record, line string) action {
	name := g.mover()
	shown, inChat := s.presentBoard(g, name)
	if p := s.presentPage(g, name); p != nil && (!inChat || s.chance(85)) {
		if press, ok := pressFor(p, line); ok {
			return pressing(p, press)
		}
	}
	if !inChat {
		// The page has no button for it, such as for resigning a game that can still be called off.
		return s.command(name, line)
	}
	return s.commandAt(shown, name, line)
}

// answer is what the mover does about their board.
func (s *simulation) answer(g *record) action {
	// A third of the games are played to a five, and the rest are soon given up.
	givingUp := g.id%3 != 1 && len(g.Plays()) >= 2 && s.chance(40)
	mayDraw := len(g.people()) == 2 && (!g.inMatch || s.plan.format != "knockout")
	switch {
	case g.Request().Kind == game.AskDraw && g.Request().By != g.Turn().Seat:
		return s.whereShown(g, "draw "+g.number())
	case givingUp && mayDraw && g.Request().Kind == "" && s.chance(30):
		return s.whereShown(g, "draw "+g.number())
	case givingUp:
		return s.whereShown(g, "resign "+g.number())
	}
	typed := s.turnAt(g)
	shown, inChat := s.presentBoard(g, g.mover())
	if words := strings.Fields(typed.what); inChat && words[0] == "move" && s.chance(30) {
		if shown.offers(words[1]) {
			return s.tapping(typed, shown, words[1])
		}
		return s.tapping(typed, shown, words[1][:1], words[1][1:])
	}
	return typed
}

// turn gives a command with which the mover can go on. It names all the points that their task calls for.
func (s *simulation) turn(g *record) string {
	turn := g.Turn()
	switch {
	case turn.Task == game.Declaring:
		return fmt.Sprintf("offers %d %s", 1+s.random.IntN(min(3, turn.Most)), g.number())
	case turn.Task == game.Swapping && (turn.Branch != game.PlaceTwo || s.chance(70)):
		return oneOf(s, "black ", "white ") + g.number()
	}
	settings := g.Settings()
	settings.Clock = game.Clock{}
	ahead, err := game.Replay(settings, g.Plays())
	s.must(err)
	if turn.Task == game.Swapping {
		s.must(ahead.Apply(game.Action{Kind: game.TakeBranch, Seat: turn.Seat}))
	}
	line, task := "move ", ahead.Turn().Task
	for !ahead.Over() && ahead.Turn().Seat == turn.Seat && ahead.Turn().Task == task {
		point := s.choosePoint(ahead)
		s.must(ahead.Apply(game.Action{Kind: ahead.Turn().OnPoint, Seat: turn.Seat, Point: point}))
		line += point.String() + " "
	}
	return line + g.number()
}

// choosePoint lengthens a row of the mover's and blocks nothing, so that a five comes soon.
func (s *simulation) choosePoint(g *game.Game) game.Point {
	stones, colour := g.Board(), g.Turn().Stone
	best, longest := game.Centre, -1
	for _, i := range s.random.Perm(game.Points) {
		point, length := game.Point(i), 0
		for _, step := range []int{-1, 1} {
			for column := point.Column() + step; ; column, length = column+step, length+1 {
				if next, ok := game.PointAt(column, point.Row()); !ok || stones[next] != colour {
					break
				}
			}
		}
		if length > longest && g.CheckPoint(point) == nil {
			best, longest = point, length
		}
	}
	return best
}
