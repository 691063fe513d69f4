package telegram

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"time"

	"xobot/bot/chat"
)

var _ chat.AppHost = (*platform)(nil)

// maxLaunch is in bytes. The longest names and start parameter, fully escaped, take about half of it.
const maxLaunch = 8 << 10

// ReadLaunch checks a Mini App's initData. Telegram sets no expiry, so the caller has to judge Launch.At.
func (p *platform) ReadLaunch(data string) (chat.Launch, error) {
	fields, signed := signedFields(data, p.client.token)
	if !signed {
		return chat.Launch{}, chat.ErrForgedLaunch
	}
	var who user
	date, err := strconv.ParseInt(fields.Get("auth_date"), 10, 64)
	if err != nil || date <= 0 || json.Unmarshal([]byte(fields.Get("user")), &who) != nil || who.ID <= 0 {
		return chat.Launch{}, chat.ErrForgedLaunch
	}
	return chat.Launch{
		User:    account(who, user{}),
		Locale:  who.Language,
		Private: address{chat: who.ID}.asChat(""),
		Start:   fields.Get("start_param"),
		At:      time.Unix(date, 0),
	}, nil
}

// signedFields decodes initData, and reports whether its hash is right for the token. The hash covers every other field,
// known or not.
func signedFields(data, token string) (url.Values, bool) {
	if len(data) > maxLaunch {
		return nil, false
	}
	fields, err := url.ParseQuery(data)
	if err != nil {
		return nil, false
	}
	var lines []string
	for key, values := range fields {
		// With a separator inside a field, one signed text could be cut into other fields than Telegram's.
		if len(values) != 1 || strings.ContainsAny(key, "=\n") || strings.Contains(values[0], "\n") {
			return nil, false
		}
		if key != "hash" {
			lines = append(lines, key+"="+values[0])
		}
	}
	slices.Sort(lines)
	want := sign(sign([]byte("WebAppData"), token), strings.Join(lines, "\n"))
	return fields, hmac.Equal([]byte(fields.Get("hash")), []byte(hex.EncodeToString(want)))
}

func sign(key []byte, text string) []byte {
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(text))
	return mac.Sum(nil)
}
