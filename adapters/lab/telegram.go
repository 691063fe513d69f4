package lab

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"xobot/adapters/internal/faketelegram"
	"xobot/bot/live"
)

// telegramServer is as much of the Bot API as games need. It has no limits, checks nothing and keeps no history.
type telegramServer struct {
	show     func(message)
	messages atomic.Int64
	arrived  chan struct{}

	mu sync.Mutex
	// updates are those that the bot has yet to confirm, and first is the id of the oldest.
	updates []string
	first   int
}

const (
	telegramToken = "1:load"
	telegramSelf  = `{"id":999999999,"is_bot":true,"first_name":"Xobot","username":"load_bot",` +
		`"can_read_all_group_messages":true,"has_main_web_app":true}`
	maxUpdates  = 100
	maxEntities = 100
	// firstGroup is the id of room 0. The others count down from it.
	firstGroup = -1_001_000_000_000
)

var hungGroup = strconv.FormatInt(firstGroup-hungRoom, 10)

func newTelegram(show func(message)) *telegramServer {
	return &telegramServer{show: show, arrived: make(chan struct{}, 1), first: 1}
}

func (s *telegramServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	fields, pictureBytes := readForm(r)
	if fields.Get("chat_id") == hungGroup {
		// The server notices that the bot has given up only once the request is read to its end.
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
		return
	}
	result := "true"
	switch path.Base(r.URL.Path) {
	case "getMe":
		result = telegramSelf
	case "getChatAdministrators":
		result = "[]"
	case "getUpdates":
		result = s.poll(r, fields)
	case "sendMessage", "sendPhoto", "editMessageText", "editMessageMedia":
		m := message{
			id: int64(number(fields.Get("message_id"))), text: cmp.Or(fields.Get("text"), fields.Get("caption"), fields.Get("media")),
			controls: fields.Get("reply_markup"), pictureBytes: pictureBytes,
		}
		if m.id == 0 {
			m.id = s.messages.Add(1)
		}
		s.show(m)
		result = fmt.Sprintf(`{"message_id":%d,"from":%s,"chat":{"id":%s,"type":"supergroup"},"date":%d,"reply_markup":%s}`,
			m.id, telegramSelf, fields.Get("chat_id"), time.Now().Unix(), cmp.Or(m.controls, "{}"))
	}
	fmt.Fprintf(w, `{"ok":true,"result":%s}`, result)
}

func (s *telegramServer) poll(r *http.Request, fields url.Values) string {
	timeout := time.After(time.Duration(number(fields.Get("timeout"))) * time.Second)
	for {
		if updates := s.unconfirmed(number(fields.Get("offset"))); updates != "" {
			return "[" + updates + "]"
		}
		select {
		case <-s.arrived:
		case <-timeout:
			return "[]"
		case <-r.Context().Done():
			return "[]"
		}
	}
}

func (s *telegramServer) unconfirmed(offset int) string {
	s.mu.Lock()
	defer s.mu.Unlock()
	confirmed := min(max(offset-s.first, 0), len(s.updates))
	s.updates, s.first = s.updates[confirmed:], s.first+confirmed
	return strings.Join(s.updates[:min(len(s.updates), maxUpdates)], ",")
}

func (s *telegramServer) push(kind, content string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.updates = append(s.updates, fmt.Sprintf(`{"update_id":%d,%q:%s}`, s.first+len(s.updates), kind, content))
	select {
	case s.arrived <- struct{}{}:
	default:
	}
}

// say takes a text with mentions to be ASCII.
func (s *telegramServer) say(room int, from person, text string) {
	var entities []string
	for _, at := range mentionInText.FindAllStringIndex(text, maxEntities) {
		entities = append(entities, fmt.Sprintf(`{"type":"mention","offset":%d,"length":%d}`, at[0], at[1]-at[0]))
	}
	s.push("message", fmt.Sprintf(`{"message_id":%d,"from":%s,"chat":%s,"date":%d,"text":%q,"entities":[%s]}`,
		s.messages.Add(1), telegramUser(from), telegramGroup(room), time.Now().Unix(), text, strings.Join(entities, ",")))
}

func (s *telegramServer) isBehind() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return len(s.updates) >= maxUpdates
}

func (s *telegramServer) press(room int, from person, on board, data string) {
	s.push("callback_query", fmt.Sprintf(`{"id":"%d","from":%s,"message":{"message_id":%d,"from":%s,"chat":%s,"date":1},"data":%q}`,
		s.messages.Add(1), telegramUser(from), on.message, telegramSelf, telegramGroup(room), data))
}

func (s *telegramServer) tapLiveButton(_ context.Context, _ int, from person, on board) (live.Credentials, error) {
	fields := url.Values{
		"auth_date": {strconv.FormatInt(time.Now().Unix(), 10)}, "start_param": {on.appStart}, "user": {telegramUser(from)},
	}
	return live.Credentials{Launch: faketelegram.SignInitData(telegramToken, fields)}, nil
}

func telegramUser(p person) string {
	return fmt.Sprintf(`{"id":%d,"is_bot":false,"first_name":%q,"username":%[2]q,"language_code":"en"}`, p.id, p.name)
}

func telegramGroup(room int) string {
	return fmt.Sprintf(`{"id":%d,"type":"supergroup","title":"Group %d"}`, firstGroup-int64(room), room)
}
