package tournament

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament/pairing"
	"xobot/bot/internal/list"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/room"
	"xobot/bot/internal/ruling"
	"xobot/bot/internal/text"
)

var (
	// A dash is not among these, since it more often sets off part of one name, as in "Friday Cup - Blitz". Nor is "v", which
	// is Czech for "in".
	versus = regexp.MustCompile(`\s+(?:vs|versus|×|対|대)\.?\s+`)
	commas = regexp.MustCompile(`[,;，、；]`)
)

// splitTeams reads a list of names. One that has commas is split only at them.
func splitTeams(typed string) []string {
	separator := versus
	if commas.MatchString(typed) {
		separator = commas
	}
	return list.Filter(separator.Split(typed, -1), func(name string) bool { return strings.TrimSpace(name) != "" })
}

// checkBoards refuses the options that team matches cannot have.
func (t *tournament) checkBoards() error {
	o := t.options
	boards := text.Word("second", "boards="+o["boards"])
	switch format := o.chosenFormat(); {
	case o.boards() == 0:
	case format != pairing.Swiss && format != pairing.RoundRobin && format != pairing.Knockout:
		return t.Refuse("format_has_no_boards", text.Word("format", string(format)))
	case o.count("players", 0) > mostInTeamMatches:
		return t.Refuse("conflicting_options", text.Word("first", "players="+o["players"]), boards)
	case t.countEntrants() > mostInTeamMatches:
		return t.Refuse("limit_below_entrants", text.Count(t.countEntrants()))
	}
	return nil
}

// capacity is the most players that may enter.
func (o options) capacity() int {
	if o.boards() > 0 {
		return o.count("players", mostInTeamMatches)
	}
	return o.count("players", mostPlayers)
}

// nameTeamsAfterEvent gives a tournament of team matches that is called "Prague vs Brno" those two teams, unless it has some.
func (t *tournament) nameTeamsAfterEvent() {
	if t.options.boards() == 0 || len(t.teams()) > 0 {
		return
	}
	// In "League: Prague vs Brno" the teams come after the colon.
	names := versus.Split(t.name[strings.LastIndex(t.name, ":")+1:], -1)
	if len(names) == 2 {
		// A name that will not do leaves the tournament without teams, which its card then asks for.
		_ = t.Tx.Try(func() error { return t.addTeams(names) })
	}
}

func (t *tournament) addTeams(names []string) error {
	for _, name := range names {
		if len(t.teams()) == mostTeams {
			return t.Refuse("too_many_teams", text.Int("most", mostTeams))
		}
		name, err := t.newTeamName(name, team{})
		if err != nil {
			return err
		}
		t.addTeam(name)
	}
	return nil
}

// newTeamName tidies a name for a team, which is the zero one if it is new.
func (t *tournament) newTeamName(typed string, of team) (string, error) {
	name := text.Tidy(typed, nameLength)
	switch {
	case name == "" || text.Length(name) > teamNameLength:
		return "", t.Refuse("team_name_length", text.Name("team", name), text.Int("most", teamNameLength))
	case slices.ContainsFunc(t.teams(), func(m team) bool { return m != of && strings.EqualFold(m.name, name) }):
		return "", t.Refuse("team_name_taken", t.nameArg(), text.Name("team", name))
	}
	return name, nil
}

// checkTeamsMayChange refuses once the teams are what has been paired.
func (t *tournament) checkTeamsMayChange() error {
	if !t.isUnderWay() || t.state == running && t.options.boards() > 0 {
		return t.Refuse("event_has_begun", t.nameArg())
	}
	return nil
}

func createTeams(c *command.Call, t *tournament) error {
	names := splitTeams(c.Arg("names"))
	switch {
	case len(names) == 0 && c.Arg("boards")+c.Arg("best") == "":
		return c.Refuse("name_the_teams")
	case t.state != open && c.Arg("boards") != "":
		return c.Refuse("event_has_begun", t.nameArg())
	}
	if err := t.checkTeamsMayChange(); err != nil {
		return err
	}
	if boards := c.Arg("boards"); boards != "" {
		t.takeOptions(options{"boards": boards})
	}
	if best := c.Arg("best"); best != "" {
		if t.options.boards() > 0 {
			return c.Refuse("conflicting_options", text.Word("first", "best="+best), text.Word("second", "boards="+t.options["boards"]))
		}
		t.options["best"] = best
	}
	if err := cmp.Or(t.checkBoards(), t.addTeams(names)); err != nil {
		return err
	}
	t.revision++
	modlog.Entry{Kind: "team_create", Event: int64(t.id), Detail: strings.TrimPrefix(c.Options(), "names=")}.Write(c)
	t.showCard(true)
	return t.proceed()
}

// tellOfTeams logs a change to the teams, and answers with it.
func (t *tournament) tellOfTeams(c *command.Call, deed modlog.Entry) error {
	deed.Event = int64(t.id)
	ruling.Publish(c, deed.Write(c), nil)
	t.revision++
	t.showCard(false)
	return t.proceed()
}

func renameTeam(c *command.Call, t *tournament) error {
	switch {
	case !t.isUnderWay():
		return c.Refuse("event_has_begun", t.nameArg())
	case c.Arg("to") == "":
		return c.Refuse("name_the_new_name")
	}
	m, err := t.teamMeant(c)
	if err != nil {
		return err
	}
	name, err := t.newTeamName(c.Arg("to"), m)
	if err != nil {
		return err
	}
	t.Tx.Exec(`UPDATE teams SET name = ? WHERE id = ?`, name, m.id)
	return t.tellOfTeams(c, modlog.Entry{Kind: "team_rename", Detail: m.name + " → " + name})
}

// removeTeam leaves its players entered, without a team.
func removeTeam(c *command.Call, t *tournament) error {
	m, err := t.teamMeant(c)
	if err := cmp.Or(t.checkTeamsMayChange(), err); err != nil {
		return err
	}
	t.Tx.Exec(`DELETE FROM teams WHERE id = ?`, m.id)
	return t.tellOfTeams(c, modlog.Entry{Kind: "team_remove", Detail: m.name})
}

// assignToTeam enters a person, if need be, and puts them in a team. With team matches a player's boards are known by
// their team, so one who has had a board stays in it.
func assignToTeam(c *command.Call, t *tournament) error {
	person, err := c.Anyone("person")
	m, teamErr := t.teamMeant(c)
	if command.IsRefusal(err, "name_someone") {
		return command.RefuseWith("name_someone", c.Text("team.assign_whom"))
	}
	if err := cmp.Or(err, teamErr); err != nil {
		return err
	}
	n, name := t.entrantOf(person), c.NameArg("name", t.room, person)
	switch {
	case !t.isUnderWay():
		return c.Refuse("event_has_begun", t.nameArg())
	case n == nil:
		if n, err = t.enterForTeam(person); err != nil {
			return err
		}
	case t.options.boards() > 0 && t.teamOf(n) != m && t.hasBegun() && len(t.matchesOf(n, `slot != 0 LIMIT 1`)) > 0:
		return c.Refuse("team_is_fixed", name, t.nameArg())
	}
	t.putInTeam(n, m)
	if c.Arg("board") != "" {
		return t.placePlayer(c, n, m)
	}
	return t.tellOfTeams(c, modlog.Entry{Kind: "team_assign", About: person, Detail: m.name})
}

func orderTeam(c *command.Call, t *tournament) error {
	person, err := c.Anyone("person")
	if err != nil {
		return err
	}
	switch n, name := t.entrantOf(person), c.NameArg("name", t.room, person); {
	case !t.isUnderWay():
		return c.Refuse("event_has_begun", t.nameArg())
	case n == nil || t.teamOf(n).id == 0:
		return c.Refuse("not_in_team", name, t.nameArg())
	case c.Arg("board") == "":
		return c.Refuse("name_the_board")
	default:
		return t.placePlayer(c, n, t.teamOf(n))
	}
}

// placePlayer sets a player's place in the order for the rounds that are not yet paired.
func (t *tournament) placePlayer(c *command.Call, n *entrant, m team) error {
	if t.options.boards() == 0 {
		return c.Refuse("no_boards", t.nameArg())
	}
	board := t.putOnBoard(n, m, command.NumberArg[int](c, "board"))
	return t.tellOfTeams(c, modlog.Entry{Kind: "team_order", About: n.person, Amount: strconv.Itoa(board), Detail: m.name})
}

// enterForTeam enters someone on a moderator's word, whatever their rating, while anyone else could enter.
func (t *tournament) enterForTeam(person room.PersonID) (*entrant, error) {
	name := t.NameArg("name", t.room, person)
	switch {
	case room.IsBanned(t.Tx, t.Now, t.room, person):
		return nil, t.Refuse("add_banned", name)
	case !person.IsReal() || !room.IsMember(t.Tx, t.room, person):
		return nil, t.Refuse("add_stranger")
	case !t.takesEntries() && t.options.boards() > 0:
		return nil, t.Refuse("add_no_round_left", t.nameArg())
	case !t.takesEntries() || t.hasRemoved(person):
		return nil, t.Refuse("add_before_assigning", name, t.nameArg())
	case t.countEntrants() >= t.options.capacity():
		return nil, t.Refuse("event_full", t.nameArg())
	}
	n := &entrant{person: person, chat: t.chatFor(person), elo: room.LoadMember(t.Tx, t.room, person).Elo, presence: present,
		checkedIn: t.isCheckingIn()}
	if t.state == running {
		t.seedLate(n)
	}
	t.saveEntrant(n)
	t.tellOfEntry(n)
	return n, nil
}
