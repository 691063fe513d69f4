package telegram

import (
	"context"
	"encoding/json"
	"fmt"
	"strconv"

	tgbotapi "github.com/go-telegram-bot-api/telegram-bot-api/v5"

	"xobot/bot/chat"
)

const parseMode = "HTML"

func (p *platform) Send(ctx context.Context, id chat.ID, m chat.Message) (chat.MessageID, error) {
	d, err := p.prepare(ctx, id, m)
	if err != nil {
		return "", err
	}
	r := d.sendRequest()
	r.params.AddNonZero64("message_thread_id", d.to.topic)
	r.params.AddBool("disable_notification", !hasPing(m.Text))
	if target, err := strconv.ParseInt(string(m.ReplyTo), 10, 64); err == nil {
		r.params["reply_parameters"] = encode(replyParameters{Message: target, EvenIfGone: true})
	}

	sent, err := call[message](ctx, p.client, r)
	if asAPIError(err).contains("message thread not found", "topic_deleted") {
		// The topic was deleted. In General, its players still learn how their game ends.
		delete(r.params, "message_thread_id")
		sent, err = call[message](ctx, p.client, r)
	}
	if err != nil {
		return "", p.failure(d.to, err)
	}
	return chat.MessageID(decimal(sent.ID)), nil
}

func (p *platform) Edit(ctx context.Context, id chat.ID, target chat.MessageID, m chat.Message) error {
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
	_, err = call[json.RawMessage](ctx, p.client, r)
	return p.failure(d.to, err)
}

func (p *platform) Delete(ctx context.Context, id chat.ID, target chat.MessageID) error {
	to, err := parseAddress(id)
	if err != nil {
		return err
	}
	_, err = call[bool](ctx, p.client, request{
		method: "deleteMessage",
		params: tgbotapi.Params{"chat_id": decimal(to.chat), "message_id": string(target)},
	})
	return p.failure(to, err)
}

// failure classifies err. If it reveals that a group has moved, the bot is told, so that its next
// attempt goes to the new chat.
func (p *platform) failure(to address, err error) error {
	p.mu.Lock()
	inbox := p.inbox
	p.mu.Unlock()
	if movedTo := asAPIError(err).movedTo; movedTo != 0 && inbox != nil {
		inbox.Submit(movedEvent(to.chat, movedTo, ""))
	}
	return classify(err)
}

// draft is a message in Telegram's terms.
type draft struct {
	to       address
	html     string
	png      []byte
	file     *chat.File
	keyboard inlineKeyboard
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
	d := draft{to: to, keyboard: buttons}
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
		d.file, limit = m.File, maxCaption
	}
	d.html = markup(m.Text, commandSuffix, limit)
	return d, nil
}

func (d draft) request(method string) request {
	return request{method: method, params: tgbotapi.Params{"chat_id": decimal(d.to.chat), "reply_markup": encode(d.keyboard)}}
}

func (d draft) sendRequest() request {
	var r request
	switch {
	case d.file != nil:
		method, part := "sendDocument", "document"
		if d.file.Animation {
			method, part = "sendAnimation", "animation"
		}
		r = d.request(method)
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
	r.params["link_preview_options"] = `{"is_disabled":true}`
	return r
}

func (d draft) photoRequest(method string) request {
	r := d.request(method)
	r.files = []tgbotapi.RequestFile{{Name: "photo", Data: tgbotapi.FileBytes{Name: "board.png", Bytes: d.png}}}
	return r
}
