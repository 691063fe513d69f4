package telegram

import (
	"context"
	"errors"
	"fmt"
	"html"
	"strings"
	"sync"
	"time"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"xobot/adapters/internal/utf16text"
	"xobot/bot/chat"
)

const (
	// fetchTimeout leaves time to show the drawing instead. After a fetch that took longer, none is tried for fetchPause.
	fetchTimeout = 8 * time.Second
	fetchPause   = time.Minute
	// pictureLost ends a drawing that stands in for a picture, and so is the last thing above an outdated one. An adapter has
	// no words.
	pictureLost = "🖼❌"
	// leastCaption is how much of a caption a drawing must leave for the text.
	leastCaption = 200
)

// editInline changes a message that someone has posted through the bot. That takes a photo only by its URL, and once it has one
// it keeps one.
func (p *platform) editInline(ctx context.Context, id string, m chat.Message) error {
	self, err := p.identity(ctx)
	if err != nil {
		return classify(err)
	}
	buttons, err := keyboard(m)
	if err != nil {
		return err
	}
	e := inlineEdit{platform: p, id: id, Message: m, commandSuffix: "@" + self.Username, keyboard: buttons}
	err = classify(e.apply(ctx))
	if errors.Is(err, chat.ErrMessageGone) {
		// No new message can take its place.
		return fmt.Errorf("%w: the inline message has been deleted", chat.ErrUnreachable)
	}
	return err
}

type inlineEdit struct {
	*platform
	chat.Message
	id, commandSuffix string
	keyboard          inlineKeyboard
}

func (e inlineEdit) apply(ctx context.Context) error {
	hasURL := e.Picture != nil && e.Picture.URL != ""
	if hasURL && e.photos.mayFetch() {
		err := e.setPhoto(ctx, inputPhoto{Media: e.Picture.URL, Caption: markup(e.Text, e.commandSuffix, maxCaption)})
		if classify(err) == nil {
			e.photos.note(e.id, e.Picture.URL)
		}
		if !isPhotoFailure(ctx, err) {
			return err
		}
		if e.photos.noteFailure(err) {
			e.log.Warn("Telegram cannot fetch a picture, so inline boards are text: check that XOBOT_WEB_URL is public", "error", err)
		}
	}
	shown, isPhoto := e.photos.recall(e.id)
	if !isPhoto {
		text := tgbotapi.Params{"text": e.withDrawing(maxText, hasURL), "parse_mode": parseMode, "link_preview_options": noPreview}
		if err := e.call(ctx, request{method: "editMessageText", params: text}); !asAPIError(err).contains("no text in the message") {
			return err
		}
		e.photos.note(e.id, "")
	}
	return e.setCaption(ctx, shown)
}

// setCaption puts the content above a photo that is out of date. If the URL of that is known, it blurs it too: Telegram keeps
// what it has fetched for days, so that takes no answer from the bot's own server.
func (e inlineEdit) setCaption(ctx context.Context, shown string) error {
	caption := e.withDrawing(maxCaption, true)
	if shown != "" {
		err := e.setPhoto(ctx, inputPhoto{Media: shown, Caption: caption, Covered: true, CaptionFirst: true})
		failed := isPhotoFailure(ctx, err)
		if err == nil || failed {
			e.photos.note(e.id, "")
		}
		if !failed {
			return err
		}
	}
	params := tgbotapi.Params{"caption": caption, "parse_mode": parseMode, "show_caption_above_media": "true"}
	return e.call(ctx, request{method: "editMessageCaption", params: params})
}

func (e inlineEdit) setPhoto(ctx context.Context, photo inputPhoto) error {
	photo.Type, photo.ParseMode = "photo", parseMode
	return e.call(ctx, request{method: "editMessageMedia", params: tgbotapi.Params{"media": encode(photo)}, timeout: e.fetchTimeout})
}

func (e inlineEdit) call(ctx context.Context, r request) error {
	r.params["inline_message_id"], r.params["reply_markup"] = e.id, encode(e.keyboard)
	_, err := call[bool](ctx, e.client, r)
	return err
}

// isPhotoFailure reports whether an edit may succeed without its photo. Telegram has many words for a URL that it cannot use.
func isPhotoFailure(ctx context.Context, err error) bool {
	kind := classify(err)
	return errors.Is(kind, chat.ErrRejected) || errors.Is(kind, chat.ErrUnreachable) ||
		errors.Is(err, context.DeadlineExceeded) && ctx.Err() == nil
}

// withDrawing gives HTML that shows at most limit code units. The drawing stands above the text, as a photo would. One that
// is too large gives way to its description.
func (e inlineEdit) withDrawing(limit int, lost bool) string {
	if e.Picture == nil {
		return markup(e.Text, e.commandSuffix, limit)
	}
	var end string
	if lost {
		end = "\n" + pictureLost
	}
	limit -= utf16text.Len(end + "\n")
	opening, drawing, closing := "<pre>", strings.TrimRight(e.Picture.Drawing, "\n"), "</pre>"
	if drawing == "" || utf16text.Len(drawing) > limit-leastCaption {
		opening, drawing, closing = "", utf16text.Truncate(disableAutoLinks(e.Picture.Alt), limit-leastCaption), ""
	}
	text := markup(e.Text, e.commandSuffix, limit-utf16text.Len(drawing))
	return opening + html.EscapeString(drawing) + closing + "\n" + text + end
}

// inlinePhotos remembers which inline messages have become photos, since Telegram never shows the bot one of them.
type inlinePhotos struct {
	mu sync.Mutex
	// urls has the URL of each one's photo, or "" if that is unknown or blurred already.
	urls map[string]string
	// hung is when a fetch last timed out, and warned when a failure was last logged.
	hung, warned time.Time
}

func (s *inlinePhotos) note(id, url string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.urls == nil || len(s.urls) >= maxPlaces {
		s.urls = map[string]string{}
	}
	s.urls[id] = url
}

func (s *inlinePhotos) recall(id string) (url string, isPhoto bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	url, isPhoto = s.urls[id]
	return url, isPhoto
}

func (s *inlinePhotos) mayFetch() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	return time.Since(s.hung) >= fetchPause
}

// noteFailure reports whether it is time for another warning.
func (s *inlinePhotos) noteFailure(err error) (warn bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if errors.Is(err, context.DeadlineExceeded) {
		s.hung = time.Now()
	}
	if warn = time.Since(s.warned) >= warningGap; warn {
		s.warned = time.Now()
	}
	return warn
}
