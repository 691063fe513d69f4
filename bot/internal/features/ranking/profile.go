package ranking

import (
	"cmp"
	"slices"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/list"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/text"
	"xobot/ratings"
	"xobot/render"
)

func profile(c *command.Call) error {
	person, err := subject(c)
	if err != nil {
		return err
	}
	if person == room.Xobot {
		return c.Answer(command.Public, c.Text("profile.xobot"),
			[]chat.Button{c.Button("button.play_xobot", "play xobot"), aboutPower(c.Scope)})
	}
	m := room.LoadMember(c.Tx, c.Room, person)
	name, elo := text.Name("name", m.Name), text.Int("elo", m.Elo)
	heading := c.Text("profile.unrated", name, elo)
	if m.IsRanked() {
		heading = c.Text("profile.rated", name, elo, text.Int("rank", room.EloRank(c.Tx, m.Room, m.Elo)), text.Count(m.RatedGames))
	}
	if m.IsRanked() && m.RatedGames < ladder.ProvisionalGames {
		heading = text.Lines(heading, c.Text("profile.provisional", text.Int("games", ladder.ProvisionalGames)))
	}
	body := text.Paragraphs(text.Lines(heading, decayWarning(c.Scope, m)), results(c, m))
	badges := badgeLines(c.Scope, m, chat.MaxCaption-text.Length(body.String()+"\n\n"))
	body = text.Paragraphs(body, badges)
	buttons := []chat.Button{c.Button("button.top", "top"), aboutElo(c.Scope)}
	if m.XobotGames > 0 {
		buttons = append(buttons, aboutPower(c.Scope))
	}
	if len(badges) > 0 {
		buttons = append(buttons, aboutBadges(c.Scope))
	}
	c.Reply = command.NewReply(command.Public, body, append(command.Rows(buttons, 2), profileButtons(c, person)...)...)
	if points := ladder.History(c.Tx, m); len(points) > 1 && text.Length(body.String()) <= chat.MaxCaption {
		byValue := func(a, b render.GraphPoint) int { return cmp.Compare(a.Value, b.Value) }
		c.Reply.Figure = &outbox.Figure{Graph: &render.Graph{Points: points}, Alt: c.Label("profile.graph", elo,
			text.Int("first", points[0].Value),
			text.Int("least", slices.MinFunc(points, byValue).Value), text.Int("most", slices.MaxFunc(points, byValue).Value))}
	}
	return nil
}

// results gives the totals by game type, Xobot's power, what other features add, and the score against the asker.
func results(c *command.Call, m room.Member) chat.Text {
	line := func(id text.ID, t ladder.Tally, about text.Arg) chat.Text {
		return c.Text(id, about, text.Int("wins", t.Wins), text.Int("draws", t.Draws), text.Int("losses", t.Losses))
	}
	page := &feature.Page{Call: c, About: m.Person}
	for _, total := range ladder.Totals(c.Tx, m) {
		page.Parts = append(page.Parts, line("profile.totals", total.Tally, text.Part("game", c.Text(text.ID("game."+total.Game)))))
	}
	if m.XobotGames > 0 {
		page.Parts = append(page.Parts, c.Text("profile.power", text.Part("power", c.Power(m.Power))))
	}
	feature.ShowingProfile.Fire(c.Env, page)
	if against := ladder.Against(c.Tx, m, c.Person); against != (ladder.Tally{}) {
		page.Parts = append(page.Parts, line("profile.against", against, text.Name("name", c.Name)))
	}
	return text.Lines(page.Parts...)
}

// decayWarning is empty unless the end of the month would take something.
func decayWarning(s command.Scope, m room.Member) chat.Text {
	_, month := ladder.MonthSpan(s.Env, m.Room)
	zone := s.Zone(m.Room)
	loss, gamesShort := ladder.DecayAfter(s.Tx, m, month, zone)
	if loss == 0 {
		return nil
	}
	return s.Text("profile.decay", text.Int("loss", loss), text.Word("date", s.LongDate(month.End(zone).In(zone))),
		text.Count(gamesShort))
}

// badgeLines gives the badges held now, a tally of the final ones, and as many of the latest as fit a length.
func badgeLines(s command.Scope, m room.Member, length int) (shown chat.Text) {
	if held := ladder.LiveBadges(s.Tx, m.Room, m.Person); len(held) > 0 {
		shown = s.Text("profile.live_badges", badgesArg(s, held))
	}
	final := ladder.FinalBadges(s.Tx, m.Room, m.Person)
	if len(final) == 0 {
		return shown
	}
	var tally []chat.Text
	for i := range ladder.PodiumPlaces {
		if count := len(list.Filter(final, func(b ladder.Badge) bool { return b.Place == i+1 })); count > 0 {
			tally = append(tally, s.Text("profile.badge_count", medalArg(s, i+1), text.Count(count)))
		}
	}
	shown = text.Lines(shown, s.Text("profile.badges", text.Part("badges", text.Join(" · ", tally...))))
	for len(final) > 0 {
		month := final[len(final)-1].Month
		from := slices.IndexFunc(final, func(b ladder.Badge) bool { return b.Month == month })
		longer := text.Lines(shown, s.Text("profile.month_badges", monthArg(s, month), badgesArg(s, final[from:])))
		if text.Length(longer.String()) > length {
			break
		}
		shown, final = longer, final[:from]
	}
	return shown
}

func badgesArg(s command.Scope, badges []ladder.Badge) text.Arg {
	return text.Part("badges", badgesText(s, badges))
}

func badgesText(s command.Scope, badges []ladder.Badge) chat.Text {
	named := list.Map(badges, func(b ladder.Badge) chat.Text {
		return s.Text("profile.badge", medalArg(s, b.Place), rankingArg(s, b.Ranking))
	})
	return text.Join(" · ", named...)
}

// subject gives the person whose profile is asked for.
func subject(c *command.Call) (room.PersonID, error) {
	typed := cmp.Or(c.Arg("player"), c.Arg("name"))
	if typed == "" {
		return c.Person, nil
	}
	if person := cmp.Or(c.Who("player").Person, c.Who("name").Person); person != 0 {
		return person, nil
	}
	switch namesakes := room.ByName(c.Tx, c.Room, typed); len(namesakes) {
	case 0:
		return 0, c.Refuse("unknown_person", text.Name("name", typed))
	case 1:
		return namesakes[0], nil
	default:
		return 0, c.Refuse("ambiguous_person", text.Name("name", typed))
	}
}

// Record is a line of "xobot export players". Programs rely on the field names.
type Record struct {
	Room       string        `json:"room"`
	RoomID     room.ID       `json:"room_id"`
	Name       string        `json:"name"`
	Elo        int           `json:"elo"`
	XobotPower ratings.Power `json:"xobot_power_ms"`
	XobotGames int           `json:"xobot_games"`
	Badges     []Badge       `json:"badges"`
	// ID is Xobot's own number for the person, in all their rooms.
	ID room.PersonID `json:"id"`
}

// Badge is a place in a monthly ranking, held when the month ended.
type Badge struct {
	// Month is written as 2027-01.
	Month   string         `json:"month"`
	Ranking ladder.Ranking `json:"ranking"`
	Place   int            `json:"place"`
}

// Export passes emit everyone who has used the bot, once for each of their rooms.
func Export(s command.Scope, emit func(Record) error) error {
	for _, m := range list.Filter(room.AllMembers(s.Tx), room.Member.IsExported) {
		badges := list.Map(ladder.FinalBadges(s.Tx, m.Room, m.Person),
			func(b ladder.Badge) Badge { return Badge{isoMonth(b.Month), b.Ranking, b.Place} })
		roomName := room.LoadSettings(s.Tx, m.Room).Name
		if err := emit(Record{roomName, m.Room, m.Name, m.Elo, m.Power, m.XobotGames, badges, m.Person}); err != nil {
			return err
		}
	}
	return nil
}
