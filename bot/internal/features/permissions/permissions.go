// Package permissions follows up a chat that refuses the bot: it finds the permissions that are missing,
// names them to the moderators once, and shows the boards again when they are granted.
package permissions

import (
	"context"
	"errors"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/feature"
	"xobot/bot/internal/job"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/room"
	"xobot/bot/internal/schedule"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
)

// checkDeadline is when to ask a platform about a chat again.
const checkDeadline schedule.Kind[room.ChatID] = "hindrance"

const (
	// The platform is asked again after a tenth of the time that a chat has been refusing, within these bounds.
	shortestPause, longestPause = 30 * time.Second, time.Hour
	// memory is how long a refusal is followed up. One that comes after it is news again.
	memory      = 7 * 24 * time.Hour
	callTimeout = 20 * time.Second
)

// Feature gives the feature. It works on the platforms that are a chat.Steward.
func Feature() feature.Feature {
	return feature.Feature{
		Deadlines: []feature.Deadline{feature.When(checkDeadline, check)},
		Tables:    []string{"hindrances"},
		Listeners: []feature.Listener{feature.After(outbox.ChatRefused, noteRefusal), feature.After(feature.AnsweringAdmin, tellAdmin)},
	}
}

// refusingChat is a row of the SQL table hindrances.
type refusingChat struct {
	in    room.Chat
	since time.Time
	// needed is what the refused calls take, missing is those of them that the bot lacks, and told is
	// those of these that the moderators have heard of.
	needed, missing, told chat.Permissions
	scope                 chat.ID
	place                 string
}

func load(tx *store.Tx, id room.ChatID) (r refusingChat, found bool) {
	found = tx.First(`SELECT since, needed, missing, told, scope, place FROM hindrances WHERE chat_id = ?`, id).
		Scan(&r.since, &r.needed, &r.missing, &r.told, &r.scope, &r.place)
	r.in = room.LoadChat(tx, id)
	return r, found
}

func (r refusingChat) save(tx *store.Tx) {
	tx.Exec(`INSERT OR REPLACE INTO hindrances (chat_id, since, needed, missing, told, scope, place) VALUES (?, ?, ?, ?, ?, ?, ?)`,
		r.in.ID, r.since, r.needed, r.missing, r.told, r.scope, r.place)
}

func (r refusingChat) forget(tx *store.Tx) {
	tx.Exec(`DELETE FROM hindrances WHERE chat_id = ?`, r.in.ID)
	checkDeadline.Clear(tx, r.in.ID)
}

func noteRefusal(s command.Scope, call outbox.RefusedCall) {
	network := call.Network
	in := room.LoadChat(s.Tx, room.FindChat(s.Tx, network, call.Chat))
	if _, asks := s.Bot.Platforms[network].(chat.Steward); !asks || in.Community == "" {
		return
	}
	needed := chat.SeeChat | chat.AttachFiles | chat.SendPictures | call.Extra
	if in.Parent != "" {
		needed |= chat.SendInThreads
		in = room.EnsureChat(s.Tx, network, chat.Chat{ID: in.Parent, Community: in.Community})
	} else {
		needed |= chat.SendMessages
	}
	r, found := load(s.Tx, in.ID)
	if !found {
		r.since = s.Now
	}
	if needed&^r.needed != 0 {
		r.needed |= needed
		r.save(s.Tx)
		checkDeadline.Set(s.Tx, in.ID, s.Now)
	}
}

func check(s command.Scope, id room.ChatID) error {
	r, found := load(s.Tx, id)
	steward, served := s.Bot.Platforms[r.in.Network].(chat.Steward)
	age := s.Now.Sub(r.since)
	if !found || !served || age > memory {
		r.forget(s.Tx)
		return nil
	}
	checkDeadline.Set(s.Tx, id, s.Now.Add(min(max(age/10, shortestPause), longestPause)))
	if online, _ := schedule.Status(s.Tx, r.in.Network); !online {
		return nil
	}
	var lack chat.Lack
	var err error
	return job.Go(s, job.Spec{Timeout: callTimeout}, func(ctx context.Context, _ job.Worker) {
		lack, err = steward.Lacks(ctx, chat.Chat{ID: r.in.Key, Community: r.in.Community})
	}, func(s command.Scope) error {
		switch r, found := load(s.Tx, id); {
		case found && err == nil:
			return learn(s, r, lack)
		case errors.Is(err, chat.ErrUnreachable):
			r.forget(s.Tx)
		}
		return nil
	})
}

func learn(s command.Scope, r refusingChat, lack chat.Lack) error {
	before := r.missing
	r.missing, r.scope, r.place = lack.Missing&r.needed, lack.Scope, lack.Place
	r.told &= r.missing
	r.save(s.Tx)
	log := s.Bot.Log.With("network", r.in.Network, "community", r.in.Community, "chat", r.in.Key, "place", r.place)
	english := text.In(text.Default)
	if granted := before &^ r.missing; granted != 0 {
		log.Info("the bot has been given a permission", "granted", names(english, granted).String())
		for _, id := range room.ChatAndThreads(s.Tx, r.in) {
			feature.ChatRestored.Fire(s.Env, id)
		}
	}
	if r.missing&^before != 0 {
		log.Warn("the bot lacks a permission", "missing", names(english, r.missing).String())
	}
	switch {
	case r.isUntold(s.Tx):
		return tell(s, r, lack.Missing&(chat.SeeChat|chat.SendMessages) == 0)
	case r.missing == 0 && s.Now.Sub(r.since) >= shortestPause:
		// Until then the row keeps a chat that refuses for another reason from being asked about each time.
		r.forget(s.Tx)
	}
	return nil
}
