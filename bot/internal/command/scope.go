package command

import (
	"log/slog"
	"math/rand/v2"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/env"
	"xobot/bot/internal/loop"
	"xobot/bot/internal/ops/metrics"
	"xobot/bot/internal/outbox"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/room"
	"xobot/bot/internal/store"
	"xobot/bot/internal/text"
	"xobot/bot/internal/think"
	"xobot/bot/live"
)

// Scope is what a feature works in, whether a command or a deadline set it off: an Env, a language and the bot.
type Scope struct {
	env.Env
	*text.Printer
	Bot *Bot
	// Names, unless nil, remembers what NameOf has found, for work that can do with a name that is a little out of date.
	Names map[Member]string
}

// Member is a person in a room.
type Member struct {
	Room   room.ID
	Person room.PersonID
}

// Bot is what features have of the running bot. It belongs to the event loop's goroutine.
type Bot struct {
	Platforms map[chat.Network]chat.Platform
	Commands  Registry
	// Explain turns a refusal by the model, which has only a code, into a *Refusal. Other errors pass through.
	Explain func(*Call, error) error
	// LiveBoard is nil if there is none.
	LiveBoard live.Site
	// Rand is for lots and seeds.
	Rand    *rand.Rand
	Quotas  quota.Limiter
	Log     *slog.Logger
	Metrics *metrics.Set
	// Thinker finds Xobot's turns, and Repeatable has it count positions instead of time.
	Thinker    think.Thinker
	Repeatable bool
	// A feature reaches the Analyst only through package job.
	Analyst think.Analyst
	// A feature leaves the Loop, and uses the Pool and the Readers, only through package job.
	Loop    *loop.Loop
	Pool    *think.Pool
	Readers *store.Readers
}

// Scope gives the scope for work in an Env. It speaks the default language.
func (b *Bot) Scope(e env.Env) Scope { return Scope{Env: e, Printer: text.In(text.Default), Bot: b} }

// Abilities says what a chat can do, which is nothing if its platform is not being served.
func (s Scope) Abilities(in room.Chat) chat.Abilities {
	if platform := s.Bot.Platforms[in.Network]; platform != nil {
		return platform.Abilities(in.Key)
	}
	return chat.Abilities{}
}

// Zone gives a room's time zone.
func (s Scope) Zone(in room.ID) *time.Location { return room.LoadSettings(s.Tx, in).Zone() }

// Announce sends a message to each community of a room, unless its moderators have switched that off.
// The message is to be composed InRoom.
func (s Scope) Announce(in room.ID, message outbox.Outgoing) {
	if room.LoadSettings(s.Tx, in).Announcements {
		for _, to := range room.AnnouncementChats(s.Tx, in) {
			outbox.Send(s.Env, to, message)
		}
	}
}

// NameOf gives what a room calls a person.
func (s Scope) NameOf(in room.ID, person room.PersonID) string {
	if person == room.Xobot {
		return room.XobotName
	}
	name, known := s.Names[Member{in, person}]
	if !known {
		name = room.NameOf(s.Tx, in, person)
	}
	if s.Names != nil {
		s.Names[Member{in, person}] = name
	}
	if name != "" {
		return name
	}
	return s.Label("name.former")
}

// NameArg fills a placeholder with what a room calls a person.
func (s Scope) NameArg(placeholder string, in room.ID, person room.PersonID) text.Arg {
	return text.Name(placeholder, s.NameOf(in, person))
}

// Ping gives a person's name so that it notifies them on a network, if they have an account there and want that.
func (s Scope) Ping(network chat.Network, in room.ID, person room.PersonID) chat.Text {
	user := chat.User{ID: room.AccountOn(s.Tx, network, person).ID, Name: s.NameOf(in, person)}
	if user.ID == "" || !room.LoadPreferences(s.Tx, person).Has(room.Sound) {
		return text.Quote(user.Name)
	}
	return chat.Text{{Kind: chat.Ping, Value: user.Name, User: user}}
}

// A Call's scope speaks its speaker's language, and a deadline's the default. Whatever is not a direct
// reply is composed in one of the scopes below.

// Wording is a text that has yet to be put into its readers' language.
type Wording func(Scope) chat.Text

// In gives the scope for a message sent unprompted to a chat: it speaks the language of a private chat's
// person, and of any other chat's room.
func (s Scope) In(to room.ChatID) Scope { return s.Speaking(room.ChatLanguage(s.Tx, to)) }

// For gives the scope that speaks a person's language, or the room's if they have none of their own.
func (s Scope) For(person room.PersonID, in room.ID) Scope {
	return s.Speaking(room.PersonLanguage(s.Tx, person, in))
}

// InRoom gives the scope that speaks a room's language.
func (s Scope) InRoom(in room.ID) Scope { return s.Speaking(room.CommonLanguage(s.Tx, in)) }

// Among gives the scope for one message to several people: it speaks their language if they share one, and otherwise the room's.
func (s Scope) Among(people []room.PersonID, in room.ID) Scope {
	return s.Speaking(room.SharedLanguage(s.Tx, people, in))
}

// AlsoFor gives the scope for a public reply that is meant for someone else as much as for the speaker.
func (c *Call) AlsoFor(person room.PersonID) Scope {
	if c.Chat.Private {
		return c.Scope
	}
	return c.Among([]room.PersonID{c.Person, person}, c.Room)
}

// Speaking gives the scope that speaks a language.
func (s Scope) Speaking(language chat.Language) Scope {
	s.Printer = text.In(language)
	return s
}

// LanguageParam gives the parameter that takes a language by its code or name, or one of some other values.
func LanguageParam(key string, others ...string) Param {
	param := Param{Name: "language", Aliases: []string{"lang"}, Key: key, Choices: others, Spellings: text.LanguageSpellings(),
		Labels: map[string]string{}}
	for _, code := range text.Languages() {
		param.Choices, param.Labels[string(code)] = append(param.Choices, string(code)), text.LanguageName(code)
	}
	return param
}
