// Package permissions follows up a chat that refuses the bot: it finds the permissions that are missing,
// names them to the moderators once, and shows the boards again when they are granted.
package permissions

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/table"
	"xobot/bot/internal/text"
)

// Deadline is when to ask a platform about a chat again. Its subject is the chat.
const Deadline schedule.Kind = "hindrance"

const (
	// The platform is asked again after a tenth of the time that a chat has been refusing, within these bounds.
	shortestPause, longestPause = 30 * time.Second, time.Hour
	// memory is how long a refusal is followed up. One that comes after it is news again.
	memory      = 7 * 24 * time.Hour
	callTimeout = 20 * time.Second
)

// Watch follows up refusals on the platforms that are a chat.Steward.
type Watch struct {
	Platforms map[chat.Network]chat.Platform
	Log       *slog.Logger
}

// hindrance is a row of the table hindrances.
type hindrance struct {
	in    room.Chat
	since time.Time
	// needed is what the refused calls take, missing is those of them that the bot lacks, and told is
	// those of these that the moderators have heard of.
	needed, missing, told chat.Permissions
	scope                 chat.ID
	place                 string
}

func load(tx *store.Tx, id room.ChatID) (h hindrance, found bool) {
	found = tx.First(`SELECT since, needed, missing, told, scope, place FROM hindrances WHERE chat_id = ?`, id).
		Scan(&h.since, &h.needed, &h.missing, &h.told, &h.scope, &h.place)
	h.in = room.LoadChat(tx, id)
	return h, found
}

func (h hindrance) save(tx *store.Tx) {
	tx.Exec(`INSERT OR REPLACE INTO hindrances (chat_id, since, needed, missing, told, scope, place) VALUES (?, ?, ?, ?, ?, ?, ?)`,
		h.in.ID, h.since, h.needed, h.missing, h.told, h.scope, h.place)
}

func (h hindrance) forget(tx *store.Tx) {
	tx.Exec(`DELETE FROM hindrances WHERE chat_id = ?`, h.in.ID)
	schedule.Clear(tx, Deadline, int64(h.in.ID))
}

// Refused notes that a chat was unreachable for a call, which took the permissions in extra besides those
// that a board takes.
func (w *Watch) Refused(s command.Scope, network chat.Network, key chat.ID, extra chat.Permissions) {
	in := room.LoadChat(s.Tx, room.FindChat(s.Tx, network, key))
	if _, asks := w.Platforms[network].(chat.Steward); !asks || in.Community == "" {
		return
	}
	needed := chat.SeeChat | chat.AttachFiles | chat.SendPictures | extra
	if in.Parent != "" {
		needed |= chat.SendInThreads
		in = room.EnsureChat(s.Tx, network, chat.Chat{ID: in.Parent, Community: in.Community})
	} else {
		needed |= chat.SendMessages
	}
	h, found := load(s.Tx, in.ID)
	if !found {
		h.since = s.Now
	}
	if needed&^h.needed != 0 {
		h.needed |= needed
		h.save(s.Tx)
		schedule.Set(s.Tx, schedule.Deadline{Kind: Deadline, Subject: int64(in.ID), Due: s.Now})
	}
}

// Check is the handler of Deadline.
func (w *Watch) Check(s command.Scope, subject int64) error {
	h, found := load(s.Tx, room.ChatID(subject))
	steward, served := w.Platforms[h.in.Network].(chat.Steward)
	age := s.Now.Sub(h.since)
	if !found || !served || age > memory {
		h.forget(s.Tx)
		return nil
	}
	schedule.Set(s.Tx, schedule.Deadline{Kind: Deadline, Subject: subject, Due: s.Now.Add(min(max(age/10, shortestPause), longestPause))})
	if online, _ := schedule.Status(s.Tx, h.in.Network); !online {
		return nil
	}
	s.Later(func(ctx context.Context) func(command.Scope) error {
		ctx, cancel := context.WithTimeout(ctx, callTimeout)
		defer cancel()
		lack, err := steward.Lacks(ctx, chat.Chat{ID: h.in.Key, Community: h.in.Community})
		return func(s command.Scope) error {
			switch h, found := load(s.Tx, h.in.ID); {
			case found && err == nil:
				w.learn(s, h, lack)
			case errors.Is(err, chat.ErrUnreachable):
				h.forget(s.Tx)
			}
			return nil
		}
	})
	return nil
}

func (w *Watch) learn(s command.Scope, h hindrance, lack chat.Lack) {
	before := h.missing
	h.missing, h.scope, h.place = lack.Missing&h.needed, lack.Scope, lack.Place
	h.told &= h.missing
	h.save(s.Tx)
	log := w.Log.With("network", h.in.Network, "community", h.in.Community, "chat", h.in.Key, "place", h.place)
	english := text.In(text.Default)
	if granted := before &^ h.missing; granted != 0 {
		log.Info("the bot has been given a permission", "granted", names(english, granted).String())
		table.ShowAgainIn(s, h.in)
	}
	if h.missing&^before != 0 {
		log.Warn("the bot lacks a permission", "missing", names(english, h.missing).String())
	}
	switch {
	case h.isUntold(s.Tx):
		w.tell(s, h, lack.Missing&(chat.SeeChat|chat.SendMessages) == 0)
	case h.missing == 0 && s.Now.Sub(h.since) >= shortestPause:
		// Until then the row keeps a chat that refuses for another reason from being asked about each time.
		h.forget(s.Tx)
	}
}
