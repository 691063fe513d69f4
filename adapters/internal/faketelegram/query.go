package faketelegram

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"time"
)

const (
	// queryLife is how long Telegram keeps a query that nobody fetches, and queryDeadline how long an app waits for its answer.
	queryLife     = 30 * time.Second
	queryDeadline = 10 * time.Second
	maxQuery      = 256
	maxResults    = 50
	maxResultID   = 64
	defaultCache  = 300 * time.Second
)

var startParameter = regexp.MustCompile(`^[\w-]{1,64}$`)

// Query is what someone has typed after the bot's name.
type Query struct {
	server *Server
	from   *User
	text   string
	at     time.Time
	// offer is nil until the query is answered.
	offer *Offer
}

// Offer is what an app shows for a Query.
type Offer struct {
	Results []Result
	// Button, if set, stands above the results. Start is what it adds to "/start" in the private chat.
	Button, Start string
}

// Result is an article that can be posted.
type Result struct {
	Title, Description string
	message            Message
}

// cacheKey has no user for an answer that is shared.
type cacheKey struct {
	text string
	user int64
}

type cachedOffer struct {
	offer   *Offer
	expires time.Time
}

// Query types some text after the bot's name. The bot is not asked if Telegram has an answer in its cache.
func (u *User) Query(text string) (*Query, error) {
	s := u.server
	if !s.config.Inline || utf16Length(text) > maxQuery {
		return nil, errors.New("the app makes no query: inline mode is off, or the text is too long")
	}
	defer s.write()()
	q := &Query{server: s, from: u, text: text, at: s.config.Now()}
	for _, key := range []cacheKey{{text, u.ID}, {text, 0}} {
		if cached := s.offers[key]; q.at.Before(cached.expires) {
			q.offer = cached.offer
			return q, nil
		}
	}
	id := strconv.FormatInt(s.newID(), 10)
	content := object{"id": id, "from": u.object(), "query": text, "offset": "", "chat_type": "private"}
	if s.enqueue(update{kind: "inline_query", content: content}) {
		s.queries[id] = q
	}
	return q, nil
}

// Offer gives the answer, if there is one yet.
func (q *Query) Offer() (offer Offer, given bool) {
	defer q.server.read()()
	return *cmp.Or(q.offer, &Offer{}), q.offer != nil
}

// Await waits for the answer, as Server.Idle does not.
func (q *Query) Await(ctx context.Context) (offer Offer, err error) {
	err = q.server.Await(ctx, func() (given bool) {
		offer, given = q.Offer()
		return given
	})
	return offer, err
}

type article struct {
	Type, ID, Title, Description string
	Content                      struct {
		Text      string      `json:"message_text"`
		ParseMode string      `json:"parse_mode"`
		Preview   linkPreview `json:"link_preview_options"`
	} `json:"input_message_content"`
	Keyboard *keyboardMarkup `json:"reply_markup"`
}

func (s *Server) answerInlineQuery(r *request) *Fault {
	offer, fault := s.offerOf(r)
	if fault != nil {
		return fault
	}
	q := s.queries[r.values["inline_query_id"]]
	delete(s.queries, r.values["inline_query_id"])
	if q == nil || r.now.Sub(q.at) > queryDeadline {
		return tooOld()
	}
	key, life := cacheKey{text: q.text}, defaultCache
	if r.values["is_personal"] == "true" {
		key.user = q.from.ID
	}
	if _, given := r.values["cache_time"]; given {
		life = time.Duration(r.number("cache_time")) * time.Second
	}
	q.offer, s.offers[key] = offer, cachedOffer{offer, r.now.Add(life)}
	return nil
}

func tooOld() *Fault {
	return refuse(http.StatusBadRequest, "query is too old and response timeout expired or query ID is invalid")
}

func (s *Server) offerOf(r *request) (*Offer, *Fault) {
	articles, badResults := decodeField[[]article](r, "results")
	button, badButton := decodeField[*struct {
		Text  string
		Start string `json:"start_parameter"`
	}](r, "button")
	if fault := cmp.Or(badResults, badButton); fault != nil {
		return nil, fault
	}
	if len(articles) > maxResults {
		return nil, violation("RESULTS_TOO_MUCH")
	}
	offer := &Offer{}
	if button != nil {
		if button.Text == "" || !startParameter.MatchString(button.Start) {
			return nil, violation("the button needs a text and a valid start_parameter")
		}
		offer.Button, offer.Start = button.Text, button.Start
	}
	for i, a := range articles {
		if slices.ContainsFunc(articles[:i], func(earlier article) bool { return earlier.ID == a.ID }) {
			return nil, violation("RESULT_ID_DUPLICATE")
		}
		message, fault := s.messageOf(a)
		if fault != nil {
			return nil, fault
		}
		offer.Results = append(offer.Results, Result{Title: a.Title, Description: a.Description, message: message})
	}
	return offer, nil
}

func (s *Server) messageOf(a article) (m Message, fault *Fault) {
	switch {
	case a.Type != "article":
		return m, violation("the fake has no results but articles")
	case a.ID == "" || len(a.ID) > maxResultID:
		return m, violation("RESULT_ID_INVALID")
	case a.Title == "":
		return m, violation("ARTICLE_TITLE_EMPTY")
	}
	if fault := m.setText(a.Content.Text, a.Content.ParseMode, a.Content.Preview); fault != nil || a.Keyboard == nil {
		return m, fault
	}
	m.Keyboard = a.Keyboard.Rows
	return m, s.checkKeyboard(m.Keyboard)
}
