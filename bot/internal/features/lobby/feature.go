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
	"xobot/bot/internal/ui/paging"
	"xobot/bot/internal/ui/tableui"
	"xobot/bot/live"
)

// Feature gives the feature.
func Feature() feature.Feature {
	screens := map[live.Screen]screen.Composer{live.LobbyScreen: composeScreen}
	return feature.Feature{Screens: screens, Commands: command.Registry{
		{Name: "lobby", Everyday: true, Aliases: []string{"tables"}, Section: command.Club, Run: lobby,
			Params: []command.Param{paging.Param()}},
		{Name: "who", Section: command.Club, Run: who, Params: []command.Param{
			{Name: "order", Choices: []string{"name", "rank"}, Spellings: map[string]string{"elo": "rank"}}, paging.Param(),
		}},
		{Name: "room", Section: command.Club, Run: chooseRoom, EvenBanned: true, Params: []command.Param{
			{Name: "name", Key: "room", Kind: command.FreeText},
		}},
	}}
}

// tablesInPage is how many open tables a page of the lobby has, and how many games.
const tablesInPage = 5

// lobby lists a room's tables under whatever other features have to show, with buttons to join or watch them.
func lobby(c *command.Call) error {
	waiting, games := table.ListedIDs(c.Env, c.Speaker, table.Waiting), table.ListedIDs(c.Env, c.Speaker, table.Live)
	reply, page := &feature.Page{Call: c}, paging.Asked(c, tablesInPage, max(len(waiting), len(games)))
	if page.Number == 1 {
		feature.ShowingLobby.Fire(c.Env, reply)
	}
	addTables(reply, paging.Cut(page, waiting), c.Text("lobby.waiting", text.Count(len(waiting))), "button.join_table", "join ")
	addTables(reply, paging.Cut(page, games), c.Text("lobby.live", text.Count(len(games))), "button.watch_table", "watch ")
	if len(waiting)+len(games) == 0 {
		reply.Parts = append(reply.Parts, c.Text("lobby.empty"))
	}
	return c.Answer(paging.Mode(c, command.Public), text.Paragraphs(reply.Parts...),
		append(append(reply.Buttons, page.Buttons(c.Scope, "lobby")...), tableui.StartButtons(c.Scope))...)
}

func addTables(reply *feature.Page, ids []table.ID, heading chat.Text, label text.ID, line string) {
	if len(ids) == 0 {
		return
	}
	c, lines := reply.Call, heading
	var buttons []chat.Button
	for _, id := range ids {
		t := table.State(c.Env, id)
		lines = text.Lines(lines, tableui.Summary(c.Scope, t, 0))
		if !t.Locked && (t.Stage == table.Live || t.IsOpen() && !t.ByLink) {
			buttons = append(buttons, c.Button(label, line+t.ID.String(), tableui.Number(t)))
		}
	}
	reply.Parts, reply.Buttons = append(reply.Parts, lines), append(reply.Buttons, command.Rows(buttons, 5)...)
}

const (
	lately         = 7 * 24 * time.Hour
	mostVisitors   = 500
	visitorsInPage = 25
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
	page := paging.Asked(c, visitorsInPage, len(visitors))
	for _, v := range paging.Cut(page, visitors) {
		lines = append(lines, text.Join(" ", c.Text("who.line", text.Name("name", v.Name), text.Int("elo", v.Elo)),
			badge.Held(c.Scope, c.Room, v.Person)))
	}
	return c.Answer(command.Replacing, text.Lines(lines...),
		append(page.Buttons(c.Scope, "who "+cmp.Or(c.Arg("order"), "name")), []chat.Button{other})...)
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
