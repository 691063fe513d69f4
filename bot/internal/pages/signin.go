package pages

import (
	"context"
	"errors"
	"maps"
	"time"

	"xobot/bot/chat"
	"xobot/bot/internal/command"
	"xobot/bot/internal/env"
	"xobot/bot/internal/loop"
	"xobot/bot/internal/ops/metrics"
	"xobot/bot/internal/quota"
	"xobot/bot/internal/room"
	"xobot/bot/internal/signin"
	"xobot/bot/internal/text"
	"xobot/bot/live"
)

// launchLife is how long a platform's word for someone is taken. An app may hand the same data to a page that it opens again.
const launchLife = time.Hour

// askingCost is what it takes of an account's budget for commands to have its platform asked about it.
const askingCost = 10

type account struct {
	network chat.Network
	id      chat.UserID
}

// noteSigningOut keeps the launches so far from signing a person in again. That is in memory alone, so that /forget leaves no
// trace of them.
func (h *Hub) noteSigningOut(s command.Scope, person room.PersonID) {
	maps.DeleteFunc(h.signedOut, func(_ account, at time.Time) bool { return s.Now.Sub(at) > launchLife })
	for network := range h.bot.Platforms {
		if id := room.AccountOn(s.Tx, network, person).ID; id != "" {
			// A launch is dated to the second.
			h.signedOut[account{network, id}] = s.Now.Truncate(time.Second)
		}
	}
}

// SignIn trades credentials for a sign-in. A *live.Refusal is in the language of a BCP 47 tag. What is forged never reaches
// the writer.
func (h *Hub) SignIn(ctx context.Context, credentials live.Credentials, locale string) (signedIn live.SignIn, err error) {
	printer := text.In(text.LanguageOf(locale))
	if credentials.Launch != "" {
		signedIn, err = h.byLaunch(ctx, printer, credentials.Launch)
	} else {
		signedIn, err = h.byLink(ctx, printer, credentials.Link)
	}
	switch refusal, refused := errors.AsType[*command.Refusal](err); {
	case refused:
		h.bot.Metrics.SignIn(metrics.Refused)
		return live.SignIn{}, &live.Refusal{Code: refusal.Code, Text: refusal.Text.String()}
	case err != nil:
		h.bot.Metrics.SignIn(metrics.Failed)
		return live.SignIn{}, err
	}
	h.bot.Metrics.SignIn(metrics.OK)
	return signedIn, nil
}

func (h *Hub) byLink(ctx context.Context, printer *text.Printer, link live.Token) (live.SignIn, error) {
	var usable bool
	if err := h.admit(ctx, func(e env.Env) { usable = signin.IsLink(e, link) }); err != nil {
		return live.SignIn{}, err
	}
	if !usable {
		return live.SignIn{}, command.Refuse(printer, "link_used")
	}
	var signedIn live.SignIn
	err := h.write(func(e env.Env) error {
		if signedIn, usable = signin.UseLink(e, link); !usable {
			return command.Refuse(printer, "link_used")
		}
		return nil
	})
	return signedIn, err
}

func (h *Hub) byLaunch(ctx context.Context, printer *text.Printer, data string) (live.SignIn, error) {
	select {
	case <-h.started:
	case <-ctx.Done():
		return live.SignIn{}, ctx.Err()
	}
	platform, launch := h.readLaunch(data)
	if platform == nil {
		return live.SignIn{}, command.Refuse(printer, "launch_forged")
	}
	if launch.Locale != "" {
		printer = text.In(text.LanguageOf(launch.Locale))
	}
	// Data from the future would stay good for longer, so it is stale too.
	if h.bot.Loop.Now().Sub(launch.At).Abs() > launchLife {
		return live.SignIn{}, command.Refuse(printer, "launch_stale")
	}
	network, start, place := platform.Network(), signin.ParseStart(launch.Start), launch.Private
	var mustAsk bool
	if err := h.write(func(e env.Env) error {
		cost := 1
		if in, found, unknown := start.Community(e.Tx, network, launch.User.ID); found {
			place, mustAsk = in.Place(), unknown
		}
		if mustAsk {
			cost = askingCost
		}
		if h.bot.Quotas.Spend(e.Now, quota.Commands, quota.Payer{Account: launch.User.ID}, cost) > 0 {
			return command.Refuse(printer, "commands_budget")
		}
		return nil
	}); err != nil {
		return live.SignIn{}, err
	}
	if mustAsk {
		if denial := signin.AskPlatform(ctx, platform, place.Community, launch.User.ID); denial != "" {
			return live.SignIn{}, command.Refuse(printer, command.Code(denial))
		}
	}
	signedIn := live.SignIn{Table: int64(start.Table)}
	err := h.write(func(e env.Env) error {
		switch _, _, unknown := start.Community(e.Tx, network, launch.User.ID); {
		case launch.At.Before(h.signedOut[account{network, launch.User.ID}]):
			return command.Refuse(printer, "launch_stale")
		case unknown && !mustAsk:
			// They have left in the meantime.
			return command.Refuse(printer, "not_in_room")
		}
		speaker := room.Identify(e.Tx, e.Now, network, place, launch.User)
		room.NoteLocale(e.Tx, speaker.Person, launch.Locale)
		signedIn.Token = signin.Begin(e, speaker.Person, speaker.Chat)
		return nil
	})
	return signedIn, err
}

// readLaunch gives the platform that has signed some data, or nil.
func (h *Hub) readLaunch(data string) (chat.Platform, chat.Launch) {
	for _, platform := range h.bot.Platforms {
		if host, isHost := platform.(chat.AppHost); isHost {
			if launch, err := host.ReadLaunch(data); err == nil {
				return platform, launch
			}
		}
	}
	return nil, chat.Launch{}
}

// write has the writer do a step of signing in, and waits for the commit.
func (h *Hub) write(work func(env.Env) error) error {
	done := make(chan error, 1)
	h.bot.Loop.Put(loop.Task{Kind: loop.Named("sign-in"), Work: work, Done: func(err error) { done <- err }})
	return <-done
}
