// Package discord connects the bot to Discord, through discordgo.
package discord

import (
	"cmp"
	"errors"
	"log/slog"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"xobot/bot/chat"
)

// Config is what the operator sets.
type Config struct {
	// Token is the bot token from the developer portal.
	Token string
	// API, if set, is the scheme and host of a proxy for Discord's API, such as "http://127.0.0.1:8081".
	API string
	// Log may be nil.
	Log *slog.Logger
}

// New returns the Discord platform. It does no I/O.
func New(config Config) (chat.Platform, error) {
	token := strings.TrimPrefix(strings.TrimSpace(config.Token), "Bot ")
	if token == "" || strings.ContainsFunc(token, func(r rune) bool { return r <= ' ' || r > '~' }) {
		return nil, errors.New("XOBOT_DISCORD_TOKEN does not hold a token: copy it from the Bot page at " + developerPortal)
	}
	proxy, err := parseProxy(config.API)
	if err != nil {
		return nil, err
	}
	log := cmp.Or(config.Log, slog.New(slog.DiscardHandler))
	client, err := newClient(token, proxy)
	if err != nil {
		return nil, err
	}
	return &platform{client: client, log: log.With("platform", "discord"), waits: defaultWaits()}, nil
}

const developerPortal = "https://discord.com/developers/applications"

func parseProxy(address string) (*url.URL, error) {
	if address == "" {
		return nil, nil
	}
	proxy, err := url.Parse(strings.TrimSuffix(address, "/"))
	if err != nil || (proxy.Scheme != "http" && proxy.Scheme != "https") || proxy.Host == "" ||
		*proxy != (url.URL{Scheme: proxy.Scheme, Host: proxy.Host}) {
		return nil, errors.New("XOBOT_DISCORD_API must be a scheme and a host, such as http://127.0.0.1:8081")
	}
	return proxy, nil
}

// waits are the adapter's timeouts and pauses, in real time. Tests shorten them.
type waits struct {
	// outcome is how much of an interaction's three seconds the bot may use.
	outcome time.Duration
	// fleeting is the longest that a fleeting answer stays.
	fleeting time.Duration
	// firstEdit is how long a shared chat's message may take to come, once the interaction has had another response.
	firstEdit time.Duration
	// gateway is how long the gateway may take over a handshake or a heartbeat. After lag, the bot is told that
	// Discord is offline, which stops the clocks.
	gateway, lag time.Duration
	// identify is the gap between the identifies of shards that share an identifyLock.
	identify time.Duration
	// reconnect is the first pause between connections, and retry the first between other attempts.
	reconnect, retry time.Duration
}

func defaultWaits() waits {
	return waits{
		outcome: 1500 * time.Millisecond, fleeting: time.Minute, firstEdit: 5 * time.Minute,
		gateway: 15 * time.Second, lag: 5 * time.Second, identify: 5 * time.Second,
		reconnect: time.Second, retry: 200 * time.Millisecond,
	}
}

type platform struct {
	client *client
	log    *slog.Logger
	waits  waits
	// seesTalk is whether the latest connection had the message-content intent.
	seesTalk     atomic.Bool
	commandIDs   atomic.Pointer[commandIDs]
	channelNames channelNames
	editors      editors
	// selfID and shardStatus are nil until the bot first connects.
	selfID      atomic.Pointer[string]
	shardStatus atomic.Pointer[shardStatus]
}

func (*platform) Network() chat.Network { return "discord" }

func (p *platform) Abilities(id chat.ID) chat.Abilities {
	if isShared(id) {
		return p.sharedAbilities(id)
	}
	private := strings.HasPrefix(string(id), privatePrefix)
	abilities := chat.Abilities{
		Pictures:    chat.PNG,
		Edits:       true,
		Threads:     !private,
		LinkButtons: true,
		// Hearing of them takes a privileged intent.
		HidesDepartures: true,
		SeesTalk:        private || p.seesTalk.Load(),
		// Discord allows 50 a second in all. The margin covers the calls that do not pass through the outbox.
		Limits: []chat.Limit{channelLimit(id), {Budget: "all", Count: 45, Per: time.Second, EveryCall: true}},
	}
	if !abilities.SeesTalk {
		abilities.Unmuting = chat.GrantIntent
	}
	return abilities
}

// channelLimit is Discord's five in about five seconds, with a margin for uneven travel times.
func channelLimit(id chat.ID) chat.Limit {
	return chat.Limit{Budget: "channel " + string(id), Count: 5, Per: 5250 * time.Millisecond}
}
