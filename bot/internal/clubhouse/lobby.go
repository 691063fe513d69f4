package clubhouse

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/features/tournament"
	"xobot/bot/internal/ladder"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
)

func lobby(c *command.Call) error {
	tables, buttons := table.Lobby(c)
	events, entries := tournament.Lobby(c)
	return c.Answer(command.Public, text.Paragraphs(events, tables), append(entries, buttons...)...)
}

const (
	lately       = 7 * 24 * time.Hour
	mostVisitors = 25
)

// who lists the people who used the bot last.
func who(c *command.Call) error {
	type visitor struct {
		person room.PersonID
		name   string
		elo    int
	}
	visitors := store.All(c.Tx, func(row store.Row, v *visitor) { row.Scan(&v.person, &v.name, &v.elo) },
		`SELECT person_id, name, elo FROM members WHERE room_id = ? AND seen_at > ? ORDER BY seen_at DESC LIMIT ?`,
		c.Room, c.Now.Add(-lately), mostVisitors)
	slices.SortFunc(visitors, func(a, b visitor) int { return cmp.Compare(strings.ToLower(a.name), strings.ToLower(b.name)) })
	other := c.Button("button.by_rank", "who rank")
	if c.Arg("order") == "rank" {
		slices.SortStableFunc(visitors, func(a, b visitor) int { return cmp.Compare(b.elo, a.elo) })
		other = c.Button("button.by_name", "who name")
	}
	lines := []chat.Text{c.Text("who.heading")}
	for _, v := range visitors {
		lines = append(lines, text.Join(" ", c.Text("who.line", text.Name("name", v.name), text.Int("elo", v.elo)), ladder.LiveBadges(c.Scope, c.Room, v.person)))
	}
	return c.Answer(command.Replacing, text.Lines(lines...), []chat.Button{other})
}

const mostRooms = 20

// chooseRoom sets the room that the speaker's private chats belong to. It names their other rooms only
// in private.
func chooseRoom(c *command.Call) error {
	type home struct {
		id   room.ID
		name string
	}
	homes := store.All(c.Tx, func(row store.Row, h *home) { row.Scan(&h.id, &h.name) },
		`SELECT id, name FROM rooms WHERE id = ? OR id IN (SELECT room_id FROM members WHERE person_id = ? AND seen_at NOTNULL AND NOT gone)
		ORDER BY id LIMIT ?`, room.Lobby, c.Person, mostRooms)
	chosen := c.Room
	if asked := c.Arg("name"); asked != "" && c.Chat.Private {
		i := slices.IndexFunc(homes, func(h home) bool {
			return strings.EqualFold(h.name, asked) || strings.EqualFold(roomName(c, h.id), asked) || asked == roomNumber(h.id)
		})
		if i < 0 {
			return c.Refuse("unknown_room", text.Name("name", asked))
		}
		chosen = homes[i].id
	}
	room.SetHome(c.Tx, c.Person, chosen)
	var buttons []chat.Button
	for _, h := range homes {
		if h.id != chosen && c.Chat.Private {
			buttons = append(buttons, command.Press{Line: "room " + roomNumber(h.id)}.Button(text.Tidy(roomName(c, h.id), text.NameLength)))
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
