// Package lobby shows what is going on in a room and who is there, and lets people choose among their rooms.
package lobby

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/room"
	"xobot/bot/internal/screen"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/badge"
	"xobot/bot/internal/ui/tableui"
	"xobot/bot/live"
)

// Feature gives the feature.
func Feature() feature.Feature {
	screens := map[live.Screen]screen.Composer{live.LobbyScreen: composeScreen}
	return feature.Feature{Screens: screens, Commands: command.Registry{
		{Name: "lobby", Everyday: true, Aliases: []string{"tables"}, Section: command.Club, Run: lobby},
		{Name: "who", Section: command.Club, Run: who, Params: []command.Param{
			{Name: "order", Choices: []string{"name", "rank"}, Spellings: map[string]string{"elo": "rank"}},
		}},
		{Name: "room", Section: command.Club, Run: chooseRoom, EvenBanned: true, Params: []command.Param{
			{Name: "name", Key: "room", Kind: command.FreeText},
		}},
	}}
}

// lobby lists a room's tables under whatever other features have to show, with buttons to join or watch them.
func lobby(c *command.Call) error {
	page := &feature.Page{Call: c}
	feature.ShowingLobby.Fire(c.Env, page)
	waiting := addTables(page, table.Waiting, "lobby.waiting", "button.join_table", "join ")
	if games := addTables(page, table.Live, "lobby.live", "button.watch_table", "watch "); waiting+games == 0 {
		page.Parts = append(page.Parts, c.Text("lobby.empty"))
	}
	return c.Answer(command.Public, text.Paragraphs(page.Parts...), append(page.Buttons, tableui.StartButtons(c.Scope))...)
}

func addTables(page *feature.Page, stage table.Stage, heading, label text.ID, line string) int {
	c := page.Call
	listed, total := table.Listed(c.Env, c.Speaker, stage)
	if total == 0 {
		return 0
	}
	lines := c.Text(heading, text.Count(total))
	var buttons []chat.Button
	for _, t := range listed {
		lines = text.Lines(lines, tableui.Summary(c.Scope, t, 0))
		if !t.Locked && (stage == table.Live || t.IsOpen() && !t.ByLink) {
			buttons = append(buttons, c.Button(label, line+t.ID.String(), tableui.Number(t)))
		}
	}
	page.Parts, page.Buttons = append(page.Parts, lines), append(page.Buttons, command.Rows(buttons, 5)...)
	return total
}

const (
	lately       = 7 * 24 * time.Hour
	mostVisitors = 25
)

// who lists the people who used the bot last.
func who(c *command.Call) error {
	visitors := room.RecentMembers(c.Tx, c.Room, c.Now.Add(-lately), mostVisitors)
	slices.SortFunc(visitors, func(a, b room.Member) int { return cmp.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	other := c.Button("button.by_rank", "who rank")
	if c.Arg("order") == "rank" {
		slices.SortStableFunc(visitors, func(a, b room.Member) int { return cmp.Compare(b.Elo, a.Elo) })
		other = c.Button("button.by_name", "who name")
	}
	lines := []chat.Text{c.Text("who.heading")}
	for _, v := range visitors {
		lines = append(lines, text.Join(" ", c.Text("who.line", text.Name("name", v.Name), text.Int("elo", v.Elo)),
			badge.Held(c.Scope, c.Room, v.Person)))
	}
	return c.Answer(command.Replacing, text.Lines(lines...), []chat.Button{other})
}

const mostRooms = 20

// chooseRoom sets the room that the speaker's private chats belong to. It names their other rooms only in private.
func chooseRoom(c *command.Call) error {
	homes := room.RoomsOf(c.Tx, c.Person, mostRooms)
	chosen := c.Room
	if asked := c.Arg("name"); asked != "" && c.Chat.Private {
		i := slices.IndexFunc(homes, func(h room.ID) bool {
			return strings.EqualFold(room.LoadSettings(c.Tx, h).Name, asked) || strings.EqualFold(roomName(c, h), asked) ||
				asked == roomNumber(h)
		})
		if i < 0 {
			return c.Refuse("unknown_room", text.Name("name", asked))
		}
		chosen = homes[i]
	}
	room.SetHome(c.Tx, c.Person, chosen)
	feature.PagesOutdated.Fire(c.Env, c.Person)
	var buttons []chat.Button
	for _, h := range homes {
		if h != chosen && c.Chat.Private {
			buttons = append(buttons, command.Press{Line: "room " + roomNumber(h)}.Button(text.Tidy(roomName(c, h), text.NameLength)))
		}
	}
	return c.Answer(command.Private, c.Text("room.home", text.Name("room", roomName(c, chosen))), command.Rows(buttons, 4)...)
}

func roomName(c *command.Call, id room.ID) string {
	if id == room.Lobby {
		return c.Label("name.lobby")
	}
	return room.LoadSettings(c.Tx, id).Name
}

func roomNumber(id room.ID) string { return "#" + strconv.FormatInt(int64(id), 10) }
