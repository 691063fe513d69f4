package tournament

import (
	"fmt"
	"slices"
	"strconv"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/list"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
)

// takesReserves is true while a tournament of team matches has a round to come. A late entrant is last in their team's order.
func (t *tournament) takesReserves() bool {
	return t.options.boards() > 0 && t.round() < t.totalRounds()
}

// joinTeamButton is joinButton for one team.
func (t *tournament) joinTeamButton(in room.Chat, m team) chat.Button {
	button := t.joinButton(in, "button.join")
	if button.Label = t.Label("button.join_team", m.arg()); button.URL != "" {
		button.URL += fmt.Sprintf("-%d", m.id)
	} else {
		button.Data = fmt.Sprintf("team join %s id=%d", t.number(), m.id)
	}
	return button
}

func (t *tournament) joinTeamButtons(in room.Chat) [][]chat.Button {
	return teamRows(list.Map(t.teams(), func(m team) chat.Button { return t.joinTeamButton(in, m) }))
}

// mostTeamsOnCard fit two rows, which leaves a card its other three. With more teams, its Join button asks which.
const mostTeamsOnCard = 6

// cardTeamButtons gives the rows that a card begins with, and whether they take the place of its Join button.
func (t *tournament) cardTeamButtons(in room.Chat) (rows [][]chat.Button, insteadOfJoin bool) {
	teams := len(t.teams())
	if teams == 0 || teams > mostTeamsOnCard || !t.takesEntries() {
		return nil, false
	}
	return command.Rows(slices.Concat(t.joinTeamButtons(in)...), max(2, (teams+1)/2)), t.options.boards() > 0
}

func (t *tournament) askForTeam() outbox.Outgoing {
	return command.NewReply(command.Public, t.Text("team.none_yet", t.nameArg()), t.joinTeamButtons(room.Chat{})...).Outgoing
}

// offerTeams adds the choice of a team to the welcome of an entrant who has none.
func (t *tournament) offerTeams(c *command.Call) {
	if n := t.entrantOf(c.Person); len(t.teams()) == 0 || t.teamOf(n).id != 0 || t.hasBeenPaired(n) {
		return
	}
	ask := text.ID("team.may_pick")
	if t.options.boards() > 0 {
		ask = "team.must_pick"
	}
	c.Reply.Text = text.Paragraphs(c.Reply.Text, c.Text(ask))
	// The teams' four rows leave one for the rest.
	c.Reply.Buttons = append(t.joinTeamButtons(c.Chat), command.Rows(slices.Concat(c.Reply.Buttons...), 3)...)
}

// hasBeenPaired reports whether a player has had a part in a round, even as a reserve. They can then no longer pick a team.
func (t *tournament) hasBeenPaired(n *entrant) bool {
	return n.seed != 0 && len(t.matchesOf(n, `kind != 'halfbye' LIMIT 1`)) > 0
}

func joinNamedTeam(c *command.Call, t *tournament) error {
	if c.Arg("name")+c.Arg("id") == "" && len(t.teams()) > 1 {
		refusal := c.Refuse("which_team", t.nameArg(), t.teamsArg())
		refusal.Buttons, refusal.Question = t.joinTeamButtons(c.Chat), true
		return refusal
	}
	m, err := t.teamMeant(c)
	if err != nil {
		return err
	}
	return t.joinTeam(c, m)
}

// followTeamLink is for the end of a link that joinTeamButton made.
func (t *tournament) followTeamLink(c *command.Call, id string) error {
	m := list.Find(t.teams(), func(m team) bool { return strconv.FormatInt(int64(m.id), 10) == id })
	if m.id == 0 {
		return c.Refuse("no_such_team", t.nameArg(), t.teamsArg())
	}
	return t.joinTeam(c, m)
}

// joinTeam enters the speaker, if need be, and puts them in a team.
func (t *tournament) joinTeam(c *command.Call, m team) error {
	switch n := t.entrantOf(c.Person); {
	case !t.isUnderWay():
		return c.Refuse("entry_closed", t.nameArg())
	case n != nil && t.teamOf(n) != m && t.hasBeenPaired(n):
		return c.Refuse("team_is_fixed", text.Name("name", c.Name), t.nameArg())
	case t.isPresent(c.Person) && !t.isCheckingIn():
		c.Reply = command.NewReply(command.Private, nil)
	case t.isPresent(c.Person):
		if err := checkIn(c, t); err != nil {
			return err
		}
	default:
		if err := enter(c, t); err != nil {
			return err
		}
	}
	t.putInTeam(t.entrantOf(c.Person), m)
	t.showCard(false)
	c.Reply.Text = text.Lines(c.Text("team.joined", text.Name("name", c.Name), m.arg()), c.Reply.Text)
	return t.proceed()
}
