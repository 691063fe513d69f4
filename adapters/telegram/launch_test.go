package telegram

import (
	"encoding/hex"
	"errors"
	"net/url"
	"strings"
	"testing"
	"time"

	"xobot/bot/chat"
)

// The vector's hash was not made by this package.
const (
	vectorToken = "123456:TEST"
	vectorHash  = "0d61ba024499468055eed47d933213952246e8399006ba210ae7f673e7d6a9bd"
	vector      = "user=%7B%22id%22%3A42%2C%22first_name%22%3A%22ann%22%7D&start_param=g12&auth_date=1800000000&hash=" + vectorHash
)

func vectorLaunch() chat.Launch {
	return chat.Launch{
		User: chat.User{ID: "42", Name: "ann"}, Private: chat.Chat{ID: "42", Kind: chat.PrivateChat},
		Start: "g12", At: time.Unix(1_800_000_000, 0),
	}
}

func vectorHost(t testing.TB) chat.AppHost {
	t.Helper()
	p, err := New(Config{Token: vectorToken})
	if err != nil {
		t.Fatal(err)
	}
	return p.(chat.AppHost)
}

// signedLaunch gives initData with a right hash for some lines, which must be in order.
func signedLaunch(lines ...string) string {
	fields := url.Values{"hash": {hex.EncodeToString(sign(sign([]byte("WebAppData"), vectorToken), strings.Join(lines, "\n")))}}
	for _, line := range lines {
		key, value, _ := strings.Cut(line, "=")
		fields.Add(key, value)
	}
	return fields.Encode()
}

func TestASignedLaunchIsRead(t *testing.T) {
	for name, data := range map[string]string{
		"the vector": vector,
		"unknown fields, and JSON that encoding it again would change": signedLaunch(
			"auth_date=1800000000", "new=a=b&c", "signature=x", "start_param=g12", `user={"first_name":"\u0061nn", "id":42,"url":"\/"}`),
	} {
		if got, err := vectorHost(t).ReadLaunch(data); err != nil || got != vectorLaunch() {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}

func TestAnyOtherLaunchIsForged(t *testing.T) {
	const date, ann = "auth_date=1", `user={"id":42}`
	for name, data := range map[string]string{
		"nothing":            "",
		"another user":       strings.Replace(vector, "%3A42", "%3A43", 1),
		"another date":       strings.Replace(vector, "1800000000", "1900000000", 1),
		"a field less":       strings.Replace(vector, "&start_param=g12", "", 1),
		"a field more":       vector + "&signature=x",
		"no hash":            strings.TrimSuffix(vector, "&hash="+vectorHash),
		"half a hash":        strings.TrimSuffix(vector, vectorHash[32:]),
		"the hash twice":     vector + "&hash=" + vectorHash,
		"a second user":      vector + "&user=%7B%22id%22%3A43%7D",
		"a bad escape":       vector + "&x=%zz",
		"too long":           vector + strings.Repeat("&", maxLaunch),
		"two fields in one":  signedLaunch(date, "b=1\nstart_param=g", ann),
		"a value in a key":   strings.Replace(signedLaunch(date, "start_param=a=b", ann), "start_param=a%3Db", "start_param%3Da=b", 1),
		"no user":            signedLaunch(date),
		"no id":              signedLaunch(date, `user={"first_name":"ann"}`),
		"a group's id":       signedLaunch(date, `user={"id":-42}`),
		"an unreadable user": signedLaunch(date, `user={"id":42,"first_name":1}`),
		"no date":            signedLaunch(ann),
		"a date before all":  signedLaunch("auth_date=-1", ann),
	} {
		if got, err := vectorHost(t).ReadLaunch(data); !errors.Is(err, chat.ErrForgedLaunch) || got != (chat.Launch{}) {
			t.Errorf("%s: %+v, %v", name, got, err)
		}
	}
}
