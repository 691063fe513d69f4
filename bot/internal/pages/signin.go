package pages

import (
	"context"
	"errors"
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
	return h.write(func(e env.Env) (live.SignIn, error) {
		if signedIn, ok := signin.UseLink(e, link); ok {
			return signedIn, nil
		}
		return live.SignIn{}, command.Refuse(printer, "link_used")
	})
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
	if err := h.admit(ctx, func(e env.Env) {
		if in, found, unknown := start.Community(e.Tx, network, launch.User.ID); found {
			place, mustAsk = in.Place(), unknown
		}
	}); err != nil {
		return live.SignIn{}, err
	}
	if mustAsk {
		if code := command.Code(signin.AskPlatform(ctx, platform, place.Community, launch.User.ID)); code != "" {
			return live.SignIn{}, command.Refuse(printer, code)
		}
	}
	return h.write(func(e env.Env) (live.SignIn, error) {
		if _, found, unknown := start.Community(e.Tx, network, launch.User.ID); found && unknown && !mustAsk {
			// They have left in the meantime.
			return live.SignIn{}, command.Refuse(printer, "not_in_room")
		}
		speaker := room.Identify(e.Tx, e.Now, network, place, launch.User)
		if h.bot.Quotas.Spend(e.Now, quota.Commands, quota.Payer{Person: speaker.Person}, 1) > 0 {
			return live.SignIn{}, command.Refuse(printer, "commands_budget")
		}
		room.NoteLocale(e.Tx, speaker.Person, launch.Locale)
		return live.SignIn{Token: signin.Begin(e, speaker.Person, speaker.Chat), Table: int64(start.Table)}, nil
	})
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

// write has the writer make a sign-in, and waits for the commit.
func (h *Hub) write(work func(env.Env) (live.SignIn, error)) (signedIn live.SignIn, _ error) {
	done := make(chan error, 1)
	h.bot.Loop.Put(loop.Task{Kind: loop.Named("sign-in"), Done: func(err error) { done <- err }, Work: func(e env.Env) (err error) {
		signedIn, err = work(e)
		return err
	}})
	err := <-done
	return signedIn, err
}
