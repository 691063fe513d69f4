// Package telegram connects the bot to the Telegram Bot API by long polling.
package telegram

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"net/url"
	"regexp"
	"strings"
	"sync"
	"time"

	"xobot/bot/chat"
)

// Config is what New needs.
type Config struct {
	// Token is the bot's token from BotFather.
	Token string
	// API is the scheme and host of a proxy or self-hosted server, such as "http://127.0.0.1:8081".
	// Empty means Telegram's own.
	API string
	// Log takes the failures that the adapter retries. Nil discards them.
	Log *slog.Logger
}

const (
	officialAPI = "https://api.telegram.org"
	shareLink   = "https://t.me/share/url?"
)

// maxPings is how many of a message's mentions are reported to notify. Telegram does not document it.
const maxPings = 5

// tokenCharacters keeps a token from changing the meaning of the URL that it becomes part of.
var tokenCharacters = regexp.MustCompile(`^[\w:-]+$`)

// New gives the Telegram platform. It does no I/O.
func New(config Config) (chat.Platform, error) {
	token := strings.TrimSpace(config.Token)
	if !tokenCharacters.MatchString(token) {
		return nil, errors.New("XOBOT_TELEGRAM_TOKEN is not a bot token: " +
			"set it to the one from @BotFather, which looks like 123456:ABC-DEF")
	}
	api, err := url.Parse(cmp.Or(config.API, officialAPI))
	if err != nil || (api.Scheme != "http" && api.Scheme != "https") || api.Host == "" || strings.ContainsAny(config.API, "?#") {
		return nil, errors.New("XOBOT_TELEGRAM_API is not an address: " +
			"set it to a scheme and host, such as http://127.0.0.1:8081, or leave it out")
	}
	return &platform{
		client:    newClient(api, token),
		ownServer: config.API != "",
		log:       cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
		adminOf:   map[int64]bool{},
		waits: waits{
			adminListTTL: adminListTTL, lookupTimeout: lookupTimeout, lookupSharedWait: lookupSharedWait, slowPoll: longPoll + pollLag,
			fetchTimeout: fetchTimeout,
		},
	}, nil
}

// waits are the adapter's timeouts, in real time. Tests change them.
type waits struct {
	adminListTTL, lookupTimeout, lookupSharedWait, slowPoll, fetchTimeout time.Duration
}

type platform struct {
	client *client
	log    *slog.Logger
	// ownServer is set if the operator has named a proxy or a self-hosted server.
	ownServer bool
	waits
	places    places
	newGroups newGroups
	photos    inlinePhotos

	mu sync.Mutex
	// inbox is nil until Run starts.
	inbox chat.Inbox
	// self is zero until Telegram has said who the bot is.
	self user
	// adminOf says whether the bot is an admin, for each group where that is known.
	adminOf map[int64]bool
	// polled, if set, is what the probes that began since the poller last took it wait for.
	polled chan struct{}
}

func (*platform) Network() chat.Network { return "telegram" }

func (p *platform) Abilities(id chat.ID) chat.Abilities {
	abilities := chat.Abilities{
		Pictures: chat.PNG, Edits: true, LinkButtons: true, SeesTalk: true, MostPings: maxPings, ShareLink: shareLink,
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.self.Username != "" {
		abilities.StartLink = p.self.link() + "?start="
	}
	if p.self.HasMainApp {
		abilities.AppLink = p.self.link() + "?startapp="
	}
	if _, inline := inlineMessageOf(id); inline || id == queryChat {
		// Telegram does not say what kind of chat the message is in, so it may be a group.
		abilities.OneMessage, abilities.Pictures, abilities.SeesTalk = true, chat.LinkedPNG, false
		abilities.PrivateLink, abilities.Limits = abilities.StartLink, limits(string(id), true)
		return abilities
	}
	to, err := parseAddress(id)
	if err != nil {
		return abilities
	}
	abilities.Limits = limits(decimal(to.chat), to.isGroup())
	if to.isGroup() {
		abilities.PrivateLink = abilities.StartLink
	}
	if to.isGroup() && !p.self.ReadsAllMessages && !p.adminOf[to.chat] {
		abilities.SeesTalk, abilities.Unmuting = false, chat.LiftPrivacy
	}
	return abilities
}

// limits stays a little under Telegram's: 30 messages a second in all, about one a second in a chat
// and 20 a minute in a group, whose topics all draw on it. The group's limit is applied to fifths of a minute:
// used up at once, it would leave every game there without a board for the rest of that minute.
func limits(budget string, isGroup bool) []chat.Limit {
	all := []chat.Limit{
		{Budget: "bot", Count: 28, Per: 1100 * time.Millisecond},
		{Budget: budget, Count: 3, Per: 3200 * time.Millisecond},
	}
	if isGroup {
		all = append(all, chat.Limit{Budget: budget, Count: 4, Per: 12500 * time.Millisecond})
	}
	return all
}

// identity gives the bot's own account, asking Telegram the first time.
func (p *platform) identity(ctx context.Context) (user, error) {
	p.mu.Lock()
	self := p.self
	p.mu.Unlock()
	if self.ID != 0 {
		return self, nil
	}
	self, err := call[user](ctx, p.client, request{method: "getMe"})
	if err != nil {
		return user{}, err
	}
	p.mu.Lock()
	defer p.mu.Unlock()
	p.self = self
	return self, nil
}
