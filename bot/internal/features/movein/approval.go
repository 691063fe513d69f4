package movein

import (
	"strconv"
	"strings"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/modlog"
	"xobot/bot/internal/room"
	"xobot/bot/internal/ruling"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/paging"
)

// arrivals is /mod arrivals.
func arrivals(c *command.Call) error {
	switch c.Arg("action") {
	case "approve":
		return command.On(namedArrival, approve)(c)
	case "reject":
		return command.On(namedArrival, reject)(c)
	case "give":
		return proposeGive(c)
	case "drop":
		return proposeDrop(c)
	case "list":
		return showWaiting(c)
	}
	return showArrivals(c)
}

// Each arrival has a row of buttons, and a message has five.
const arrivalsInPage, namesInPage = 3, 20

func showArrivals(c *command.Call) error {
	page := paging.Asked(c, arrivalsInPage, store.Value[int](c.Tx, `SELECT count(*) `+openArrivals+` AND room_id = ?`, c.Room))
	lines := []chat.Text{c.Text("arrivals.heading")}
	var buttons [][]chat.Button
	for _, a := range loadArrivals(c.Tx, `room_id = ? ORDER BY a.id LIMIT ? OFFSET ?`, c.Room, page.Size, page.Offset()) {
		lines = append(lines, c.Text("arrivals.line", c.NameArg("name", c.Room, a.person), text.Name("listed", a.listed.name),
			text.Int("before", room.EloOf(c.Tx, c.Room, a.person)), text.Int("after", a.listed.elo)))
		buttons = append(buttons, a.buttons(c.Scope))
	}
	if buttons == nil {
		lines = []chat.Text{c.Text("arrivals.none")}
	}
	buttons = append(buttons, page.Buttons(c.Scope, "mod arrivals")...)
	if waiting := countWaiting(c.Tx, c.Room); waiting > 0 {
		buttons = append(buttons, []chat.Button{c.Button("button.waiting_names", "mod arrivals list", text.Int("rows", waiting))})
	}
	return c.Answer(paging.Mode(c, command.Private), text.Lines(lines...), buttons...)
}

func showWaiting(c *command.Call) error {
	waiting := countWaiting(c.Tx, c.Room)
	if waiting == 0 {
		return c.Refuse("no_names_wait")
	}
	page := paging.Asked(c, namesInPage, waiting)
	lines := []chat.Text{c.Text("arrivals.waiting", text.Int("rows", waiting))}
	for _, l := range loadListed(c.Tx, c.Room, `person_id ISNULL ORDER BY id LIMIT ? OFFSET ?`, page.Size, page.Offset()) {
		lines = append(lines, l.describe())
	}
	return c.Answer(paging.Mode(c, command.Private), text.Paragraphs(text.Lines(lines...), c.Text("arrivals.how")),
		page.Buttons(c.Scope, "mod arrivals list")...)
}

func (l listedName) describe() chat.Text {
	return text.Join(" · ", text.Quote(l.name), text.Plain(strconv.Itoa(l.elo)))
}

// namedArrival gives the one that a button names, or else a person's latest.
func namedArrival(c *command.Call) (arrival, error) {
	var found []arrival
	if id := command.NumberArg[arrivalID](c, "arrival"); id != 0 {
		found = loadArrivals(c.Tx, `room_id = ? AND a.id = ?`, c.Room, id)
	} else if person, err := c.Anyone("person"); err == nil {
		found = loadArrivals(c.Tx, `room_id = ? AND a.person_id = ? ORDER BY a.id DESC LIMIT 1`, c.Room, person)
	} else if command.IsRefusal(err, "name_someone") {
		return arrival{}, command.RefuseWith("name_someone", c.Text("arrivals.one_at_a_time"))
	} else {
		return arrival{}, err
	}
	if len(found) == 0 {
		return arrival{}, c.Refuse("no_such_arrival")
	}
	return found[0], nil
}

func approve(c *command.Call, a arrival) error {
	return giveRuling.Propose(c, ruling.Proposal[listedID]{About: a.person, Terms: a.listed.id})
}

func reject(c *command.Call, a arrival) error {
	c.Tx.Exec(`UPDATE arrivals SET rejected = 1 WHERE id = ?`, a.id)
	deed := modlog.Entry{Kind: "arrival_rejected", About: a.person, Amount: strconv.Itoa(a.listed.elo)}.Write(c)
	ruling.Publish(c, deed, ruling.RoomChats(c))
	return nil
}

var (
	giveRuling = ruling.Kind[listedID]{Name: "give listed name", Make: give}
	// dropRuling drops one name or, with 0, all that wait.
	dropRuling = ruling.Kind[listedID]{Name: "drop listed names", Make: drop}
)

func proposeGive(c *command.Call) error {
	if c.Arg("name") == "" {
		return c.Refuse("name_a_listed_name")
	}
	return onListedMeant(c, func(c *command.Call, l listedName) error {
		person, err := c.Anyone("person")
		if err != nil {
			return err
		}
		return giveRuling.Propose(c, ruling.Proposal[listedID]{About: person, Terms: l.id})
	})
}

// give makes a listed name a person's, with its rating. Any other that was theirs waits again.
func give(c *command.Call, p ruling.Proposal[listedID]) (ruling.Made, error) {
	l, m := listedByID(c.Tx, c.Room, p.Terms), room.LoadMember(c.Tx, c.Room, p.About)
	switch {
	case l.id == 0 || m.Person == 0:
		return ruling.Made{}, c.Refuse("nothing_to_confirm")
	case l.person == m.Person:
		return ruling.Made{}, c.Refuse("listed_already", text.Name("name", m.Name))
	}
	c.Tx.Exec(`UPDATE listed_names SET person_id = NULL WHERE person_id = ? AND room_id = ?`, m.Person, c.Room)
	c.Tx.Exec(`DELETE FROM arrivals WHERE listed_id = ?`, l.id)
	entry{m.Person, l.elo, l.name}.apply(c.Env, c.Room)
	feature.PagesOutdated.Fire(c.Env, m.Person)
	after := room.EloOf(c.Tx, c.Room, m.Person)
	return ruling.Made{
		Entry: modlog.Entry{Kind: "arrival", About: m.Person, Amount: strconv.Itoa(l.elo), Detail: l.name}, Chats: ruling.RoomChats(c),
		Effects: func(s command.Scope) chat.Text {
			change := s.Text("ruling.elo", text.Name("name", m.Name), text.Int("before", m.Elo), text.Int("after", after))
			if !strings.EqualFold(l.name, m.Name) {
				change = text.Lines(l.describe(), change)
			}
			if l.person == 0 {
				return change
			}
			return text.Lines(change, s.Text("arrivals.taken_from", s.NameArg("name", c.Room, l.person)))
		},
	}, nil
}

func proposeDrop(c *command.Call) error {
	switch waiting := countWaiting(c.Tx, c.Room); {
	case c.Arg("person") != "":
		return c.Refuse("not_listed", text.Name("name", c.Arg("person")))
	case c.Arg("name") != "":
		return onListedMeant(c, proposeDropOf)
	case waiting == 0:
		return c.Refuse("no_names_wait")
	default:
		return dropRuling.ProposeUntried(c, ruling.Proposal[listedID]{}, c.Text("arrivals.dropping", text.Int("rows", waiting)))
	}
}

func proposeDropOf(c *command.Call, l listedName) error {
	if !l.waits() {
		return c.Refuse("not_listed", text.Name("name", l.name))
	}
	return dropRuling.ProposeUntried(c, ruling.Proposal[listedID]{Terms: l.id},
		text.Lines(l.describe(), c.Text("arrivals.dropping", text.Int("rows", 1))))
}

func drop(c *command.Call, p ruling.Proposal[listedID]) (made ruling.Made, err error) {
	dropped := countWaiting(c.Tx, c.Room)
	switch {
	case isBusy(c):
		return made, c.Refuse("import_under_way")
	case p.Terms != 0:
		dropped = c.Tx.Exec(`DELETE FROM listed_names WHERE id = ? AND room_id = ? AND person_id ISNULL`, p.Terms, c.Room)
	default:
		err = continueDrop(c.Scope, c.Room)
	}
	if dropped == 0 {
		return made, c.Refuse("no_names_wait")
	}
	return ruling.Made{Entry: modlog.Entry{Kind: "names_dropped", Amount: strconv.Itoa(dropped)}, Chats: ruling.RoomChats(c)}, err
}
