package faketelegram

import (
	"cmp"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"maps"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// These are the kinds of link into Telegram that the bot has a use for.
var (
	startLink = regexp.MustCompile(`^https://t\.me/` + BotName + `\?start=([\w-]{1,64})$`)
	appLink   = regexp.MustCompile(`^https://t\.me/` + BotName + `\?startapp=([\w-]{0,512})$`)
	shareLink = regexp.MustCompile(`^https://t\.me/share/url\?url=([\w.~%+-]+)(?:&text=([\w.~%+-]*))?$`)
)

// isWebLink reports whether Telegram takes an address for one on the web. Its host needs a dot, unless it is an IPv6 address.
func isWebLink(address string) bool {
	parsed, err := url.Parse(address)
	return err == nil && (parsed.Scheme == "http" || parsed.Scheme == "https") && strings.ContainsAny(parsed.Hostname(), ".:")
}

func (s *Server) checkLinkButton(button Button) *Fault {
	switch {
	case !isWebLink(button.URL):
		return violation("inline keyboard button URL '%s' is invalid: Wrong HTTP URL", button.URL)
	case appLink.MatchString(button.URL) && !s.config.MainApp:
		return violation("the bot has no main Mini App for a button to open")
	case button.Data != "",
		strings.HasPrefix(button.URL, "https://t.me/") &&
			!startLink.MatchString(button.URL) && !appLink.MatchString(button.URL) && !shareLink.MatchString(button.URL):
		return violation("BUTTON_URL_INVALID")
	}
	return nil
}

// Links is where the tappable links in the text lead, in order. A button's link is its URL.
func (m Message) Links() []string {
	var links []string
	for _, e := range m.Entities {
		switch {
		case e.Type == "text_link":
			links = append(links, e.URL)
		case e.Type == "url" && (isWebLink(e.Text) || !strings.Contains(e.Text, "://")):
			links = append(links, e.Text)
		}
	}
	return links
}

// Open taps a link to the bot, and then Start in the private chat that it opens. The person need not have met the bot.
func (u *User) Open(address string) error {
	link := startLink.FindStringSubmatch(address)
	if link == nil {
		return fmt.Errorf("%q does not start the bot", address)
	}
	u.Say(u.private, "/start "+link[1])
	return nil
}

// Follow is Open for a button's link.
func (u *User) Follow(message Message, label string) error {
	button, _ := message.Button(label)
	if err := u.Open(button.URL); err != nil {
		return fmt.Errorf("the button %q: %w, on:\n%s", label, err, message)
	}
	return nil
}

// Share taps a button that asks for a chat to send a link to, and sends it there.
func (u *User) Share(message Message, label string, to *Chat) (Message, error) {
	button, _ := message.Button(label)
	link := shareLink.FindStringSubmatch(button.URL)
	if link == nil {
		return Message{}, fmt.Errorf("no button %q to share with on:\n%s", label, message)
	}
	text, err := url.QueryUnescape(link[1] + "%0A" + link[2])
	if err != nil {
		return Message{}, err
	}
	return u.Say(to, strings.TrimSpace(text)), nil
}

// Launch is one opening of a main Mini App.
type Launch struct {
	// Start is the link's startapp parameter, if it has one.
	Start string
	// At is the auth_date. Zero means the server's time.
	At time.Time
	// Token, if set, makes it the app of the bot with that token.
	Token string
}

// InitData is what the person's app hands to the page, as the tgWebAppData in its fragment.
func (u *User) InitData(launch Launch) string {
	who := u.object()
	delete(who, "is_bot")
	user, _ := json.Marshal(who) // It holds only strings and a number.
	fields := url.Values{
		"user": {string(user)}, "chat_type": {"supergroup"}, "chat_instance": {"-1"},
		"auth_date": {strconv.FormatInt(cmp.Or(launch.At, u.server.config.Now()).Unix(), 10)},
		// The hash covers this, but the fake lacks Telegram's key to make a true one.
		"signature": {strings.Repeat("A", 86)},
	}
	if launch.Start != "" {
		fields.Set("start_param", launch.Start)
	}
	return SignInitData(cmp.Or(launch.Token, Token), fields)
}

// SignInitData gives some fields with the hash that Telegram would add for the bot that has a token.
func SignInitData(token string, fields url.Values) string {
	var lines []string
	for _, key := range slices.Sorted(maps.Keys(fields)) {
		lines = append(lines, key+"="+fields.Get(key))
	}
	secret := sign([]byte("WebAppData"), token)
	fields.Set("hash", hex.EncodeToString(sign(secret, strings.Join(lines, "\n"))))
	return strings.ReplaceAll(fields.Encode(), "+", "%20")
}

func sign(key []byte, text string) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(text))
	return mac.Sum(nil)
}

// OpenApp taps a button that links to the bot's main Mini App, and gives the page's InitData. The bot is not told.
func (u *User) OpenApp(message Message, label string) (string, error) {
	button, _ := message.Button(label)
	link := appLink.FindStringSubmatch(button.URL)
	if link == nil {
		return "", fmt.Errorf("no link %q to the Mini App on:\n%s", label, message)
	}
	return u.InitData(Launch{Start: link[1]}), nil
}
