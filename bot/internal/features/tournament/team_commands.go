package tournament

import (
	"slices"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/paging"
)

func teamCommands() command.Registry {
	// A bare number is part of a team's name, as in "Prague 2".
	which := command.Param{Name: "event", Read: readNumber, Unnamed: markedNumber.MatchString}
	byName := command.Param{Name: "name", Key: "which_team", Aliases: []string{"team"}, Kind: command.FreeText}
	byID := command.Param{Name: "id", Key: "which_team", Read: readNumber, Unnamed: command.Never, Unlisted: true}
	someone := command.Param{Name: "person", Kind: command.Person, AfterText: true}
	board := command.Param{Name: "board", Key: "team_board", Read: countFrom(1, mostInTeamMatches)}
	namedBoard := board
	namedBoard.Unnamed, namedBoard.Spaced = command.Never, true
	isUnderWay := func(_ *command.Call, t *tournament) bool { return t.isUnderWay() }
	hasBegun := func(_ *command.Call, t *tournament) bool { return t.hasBegun() }
	hasPlayer := func(c *command.Call, t *tournament) bool {
		person, _ := c.Anyone("person")
		return t.isUnderWay() && t.entrantOf(person) != nil
	}
	commands := command.Registry{
		{Name: "team", Aliases: []string{"teams"}, Run: onTeams(isUnderWay, listTeams)},
		{Name: "team create", Moderators: true, Run: onNamedBy("", isUnderWay, createTeams), Params: []command.Param{
			{Name: "names", Key: "team_names", Kind: command.FreeText}, which, boardsParam(),
			{Name: "best", Key: "team_best", Read: countFrom(1, mostPlayers), Unnamed: command.Never, Spaced: true},
		}},
		{Name: "team rename", Moderators: true, Run: onTeams(isUnderWay, renameTeam),
			Params: []command.Param{byName, {Name: "to", Key: "event_name", Kind: command.FreeText}, which}},
		{Name: "team remove", Moderators: true, Params: []command.Param{byName, which}, Run: onTeams(isUnderWay, removeTeam)},
		{Name: "team assign", Aliases: []string{"team add"}, Moderators: true,
			Params: []command.Param{someone, byName, namedBoard, which}, Run: onTeams(isUnderWay, assignToTeam)},
		{Name: "team order", Moderators: true, Params: []command.Param{someone, board, which}, Run: onTeams(hasPlayer, orderTeam)},
		{Name: "team join", Params: []command.Param{byName, which, byID}, Run: onTeams(isUnderWay, joinNamedTeam)},
		{Name: "team list", Params: []command.Param{byName, which, byID}, Run: onTeams(isUnderWay, listTeams)},
		{Name: "team standings", Params: []command.Param{which}, Run: onTeams(hasBegun, ifBegun(offWriter(showTeamStandings)))},
		{Name: "team players", Params: []command.Param{which, paging.Param()},
			Run: onTeams(hasBegun, ifBegun(offWriter(showPlayerStandings)))},
	}
	for _, c := range commands {
		c.Section = command.Tournaments
	}
	return commands
}

// onTeams is on for a tournament that has teams, and the team that the call names if it names one.
func onTeams(suits func(*command.Call, *tournament) bool, handle func(*command.Call, *tournament) error) command.Handler {
	return func(c *command.Call) error {
		hasTeam := func(t *tournament) bool { return len(t.teamsCalled(c.Arg("name"))) > 0 }
		t, err := choose(c, "", func(c *command.Call, t *tournament) bool { return hasTeam(t) && suits(c, t) })
		if err != nil {
			return err
		}
		if !hasTeam(t) && c.Arg("event") == "" {
			// None suits, and one with teams can say best why.
			all := append(underWay(c.Scope, c.Room), recent(c)...)
			withTeams := list.Filter(all, func(t *tournament) bool { return len(t.teams()) > 0 })
			t = slices.Concat(list.Filter(withTeams, hasTeam), withTeams, all)[0]
		}
		if len(t.teams()) == 0 {
			return c.Refuse("no_teams", t.nameArg(), t.numberArg())
		}
		return handle(c, t)
	}
}

// teamsCalled gives the team of a name, in any letter case, or else those whose names have it in them.
func (t *tournament) teamsCalled(name string) []team {
	teams, name := t.teams(), text.Tidy(name, teamNameLength)
	if exact := list.Filter(teams, func(m team) bool { return strings.EqualFold(m.name, name) }); len(exact) > 0 {
		return exact
	}
	return list.Filter(teams, func(m team) bool { return strings.Contains(text.Fold(m.name), text.Fold(name)) })
}

// teamMeant gives the team that a call names, by a button's id or in words.
func (t *tournament) teamMeant(c *command.Call) (team, error) {
	teams := t.teamsCalled(c.Arg("name"))
	if c.Arg("id") != "" {
		teams = list.Filter(teams, func(m team) bool { return m.id == command.NumberArg[teamID](c, "id") })
	}
	switch len(teams) {
	case 0:
		return team{}, c.Refuse("no_such_team", t.nameArg(), t.teamsArg())
	case 1:
		return teams[0], nil
	default:
		return team{}, c.Refuse("which_team", t.nameArg(), t.teamsArg())
	}
}

func (t *tournament) teamsArg() text.Arg {
	return text.Part("teams", t.List(list.Map(t.teams(), func(m team) chat.Text { return text.Quote(m.name) })...))
}
