package telegram

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strconv"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"xobot/bot/chat"
)

const (
	parseMode = "HTML"
	noPreview = `{"is_disabled":true}`
)

func (p *platform) Send(ctx context.Context, id chat.ID, m chat.Message) (chat.MessageID, error) {
	d, err := p.prepare(ctx, id, m)
	if err != nil {
		return "", err
	}
	d.replyTo, _ = strconv.ParseInt(string(m.ReplyTo), 10, 64) // Zero is no reply.
	to := d.to
	sent, err := call[message](ctx, p.client, d.sendRequest())
	for err != nil && d.giveWay(asAPIError(err)) {
		sent, err = call[message](ctx, p.client, d.sendRequest())
	}
	if err != nil {
		return "", p.failure(to, err)
	}
	p.noteLanding(to, sent, d.keyboard)
	return chat.MessageID(decimal(sent.ID)), nil
}

// noteLanding takes in where a message stands that was meant for an address.
func (p *platform) noteLanding(at address, shown message, keyboard inlineKeyboard) {
	if at.topic != 0 && !shown.InTopic || at.post != 0 && shown.Thread == 0 {
		// The topic or post is gone, or the group is no forum any more.
		main := address{chat: at.chat}
		p.tell(chat.Event{Chat: at.asChat(""), Moved: new(main.asChat("")), Merged: true})
		at = main
	}
	if at.isGroup() && len(keyboard.Rows) > 0 {
		p.places.note(shown.ID, at)
	}
}

// giveWay changes a draft so that it avoids a refusal, and reports whether it could. It makes each change only once.
func (d *draft) giveWay(refused apiError) bool {
	switch {
	case d.to.topic != 0 && refused.contains("message thread not found", "topic_deleted"):
		// In General, the topic's players still learn how their game ends.
		d.to.topic = 0
	case d.replyTo != 0 && refused.contains("message to be replied not found"):
		d.replyTo = 0
	case d.animated && refused.contains("rights to send animations", "chat_send_gifs_forbidden"):
		d.animated = false
	default:
		return false
	}
	return true
}

func (p *platform) Edit(ctx context.Context, id chat.ID, target chat.MessageID, m chat.Message) error {
	if inline, is := inlineMessageOf(id); is {
		return p.editInline(ctx, inline, m)
	}
	d, err := p.prepare(ctx, id, m)
	if err != nil {
		return err
	}
	r := d.textRequest("editMessageText")
	if m.Picture != nil {
		r = d.photoRequest("editMessageMedia")
		r.params["media"] = encode(inputPhoto{Type: "photo", Media: "attach://photo", Caption: d.html, ParseMode: parseMode})
	}
	r.params["message_id"] = string(target)
	edited, err := call[message](ctx, p.client, r)
	if err == nil {
		p.noteLanding(d.to, edited, d.keyboard)
	}
	return p.failure(d.to, err)
}

func (p *platform) Delete(ctx context.Context, id chat.ID, target chat.MessageID) error {
	to, err := parseAddress(id)
	if err != nil {
		return err
	}
	params := tgbotapi.Params{"chat_id": decimal(to.chat), "message_id": string(target)}
	_, err = call[bool](ctx, p.client, request{method: "deleteMessage", params: params})
	if asAPIError(err).contains("message can't be deleted") {
		// After 48 hours a message can only be edited. Without a reply_markup, this takes its keyboard away.
		_, err = call[json.RawMessage](ctx, p.client, request{method: "editMessageReplyMarkup", params: params})
	}
	return p.failure(to, err)
}

// failure classifies err. If it reveals that a group has moved, the bot is told, so that its next
// attempt goes to the new chat.
func (p *platform) failure(to address, err error) error {
	if movedTo := asAPIError(err).movedTo; movedTo != 0 {
		p.tell(movedEvent(to.chat, movedTo, ""))
	}
	return classify(err)
}

// tell submits what a call has revealed. If that is not stored, the next call reveals it again.
func (p *platform) tell(event chat.Event) {
	p.mu.Lock()
	inbox := p.inbox
	p.mu.Unlock()
	if inbox != nil {
		inbox.Submit(event)
	}
}

// draft is a message in Telegram's terms.
type draft struct {
	to       address
	html     string
	pings    bool
	png      []byte
	file     *chat.File
	animated bool
	keyboard inlineKeyboard
	replyTo  int64
}

func (p *platform) prepare(ctx context.Context, id chat.ID, m chat.Message) (draft, error) {
	to, err := parseAddress(id)
	if err != nil {
		return draft{}, err
	}
	buttons, err := keyboard(m)
	if err != nil {
		return draft{}, err
	}
	d := draft{to: to, keyboard: buttons, pings: hasPing(m.Text)}
	commandSuffix, limit := "", maxText
	if d.to.isGroup() {
		self, err := p.identity(ctx)
		if err != nil {
			return draft{}, classify(err)
		}
		commandSuffix = "@" + self.Username
	}
	if m.Picture != nil {
		if len(m.Picture.PNG) == 0 {
			return draft{}, fmt.Errorf("%w: Telegram shows a picture only as a PNG", chat.ErrRejected)
		}
		d.png, limit = m.Picture.PNG, maxCaption
	}
	if m.File != nil {
		d.file, d.animated, limit = m.File, m.File.Animation, maxCaption
	}
	if to.post != 0 {
		d.html = markup(m.Text, commandSuffix, limit-1) + commentMark
	} else {
		d.html = markup(m.Text, commandSuffix, limit)
	}
	return d, nil
}

func (d draft) request(method string) request {
	return request{method: method, params: tgbotapi.Params{"chat_id": decimal(d.to.chat), "reply_markup": encode(d.keyboard)}}
}

func (d draft) sendRequest() request {
	r := d.contentRequest()
	r.params.AddNonZero64("message_thread_id", d.to.topic)
	r.params.AddBool("disable_notification", !d.pings)
	// Only a reply stays among a post's comments, so there the post takes the place of a message that is gone.
	if target := cmp.Or(d.replyTo, d.to.post); target != 0 {
		r.params["reply_parameters"] = encode(replyParameters{Message: target, EvenIfGone: d.to.post == 0 || d.replyTo == 0})
	}
	return r
}

func (d draft) contentRequest() request {
	var r request
	switch {
	case d.file != nil:
		method, part := "sendDocument", "document"
		if d.animated {
			method, part = "sendAnimation", "animation"
		}
		r = d.request(method)
		// Telegram would take a GIF for an animation even as a document.
		r.params.AddBool("disable_content_type_detection", d.file.Animation && !d.animated)
		r.files = []tgbotapi.RequestFile{{Name: part, Data: tgbotapi.FileBytes{Name: d.file.Name, Bytes: d.file.Content}}}
	case d.png != nil:
		r = d.photoRequest("sendPhoto")
	default:
		return d.textRequest("sendMessage")
	}
	r.params["caption"], r.params["parse_mode"] = d.html, parseMode
	return r
}

func (d draft) textRequest(method string) request {
	r := d.request(method)
	r.params["text"], r.params["parse_mode"] = d.html, parseMode
	r.params["link_preview_options"] = noPreview
	return r
}

func (d draft) photoRequest(method string) request {
	r := d.request(method)
	r.files = []tgbotapi.RequestFile{{Name: "photo", Data: tgbotapi.FileBytes{Name: "board.png", Bytes: d.png}}}
	return r
}
