package faketelegram

import (
	"bytes"
	"cmp"
	"image"
	_ "image/png" // The one format that the bot uploads.
	"slices"
	"strings"
)

const (
	maxText       = 4096
	maxCaption    = 1024
	maxButtons    = 100
	maxRowButtons = 8
	maxData       = 64
	maxPhotoBytes = 10 << 20
	maxPhotoSides = 10_000
	maxPhotoRatio = 20
)

type inputMedia struct {
	Type, Media, Caption string
	ParseMode            string `json:"parse_mode"`
	Covered              bool   `json:"has_spoiler"`
	TextFirst            bool   `json:"show_caption_above_media"`
}

type linkPreview struct {
	Disabled bool `json:"is_disabled"`
}

type keyboardMarkup struct {
	Rows [][]Button `json:"inline_keyboard"`
}

// content gives the text, upload and keyboard of a send or an edit.
func (s *Server) content(r *request) (m Message, fault *Fault) {
	markup, mode := r.values["caption"], r.values["parse_mode"]
	switch r.method {
	case "sendPhoto":
		m.Photo, fault = checkPhoto(r.files["photo"])
	case "sendDocument":
		m.Document, fault = r.document("document")
	case "sendAnimation":
		m.Document, fault = r.animation()
	case "editMessageCaption":
		// The empty photo stands for the one that the message keeps.
		m.Photo, m.TextFirst = []byte{}, r.values["show_caption_above_media"] == "true"
	case "editMessageMedia":
		media, bad := decodeField[inputMedia](r, "media")
		photo := r.fetched
		part, attached := strings.CutPrefix(media.Media, "attach://")
		if attached {
			photo = r.files[part]
		}
		if bad != nil || media.Type != "photo" || !attached && photo == nil {
			return Message{}, violation("media is no photo that is attached or has a URL")
		}
		markup, mode, m.Covered, m.TextFirst = media.Caption, media.ParseMode, media.Covered, media.TextFirst
		m.Photo, fault = checkPhoto(photo)
	default:
		markup = r.values["text"]
	}
	preview, bad := decodeField[linkPreview](r, "link_preview_options")
	if fault := cmp.Or(fault, bad, m.setText(markup, mode, preview)); fault != nil {
		return Message{}, fault
	}
	m.Keyboard, fault = s.keyboard(r)
	return m, fault
}

// setText sets the text, or the caption if the message has media.
func (m *Message) setText(markup, mode string, preview linkPreview) (fault *Fault) {
	limit := maxText
	if m.hasMedia() {
		limit = maxCaption
	}
	if m.Text, m.Entities, fault = parseText(markup, mode, limit); fault != nil {
		return fault
	}
	if !m.hasMedia() && strings.TrimSpace(m.Text) == "" {
		return violation("message text is empty")
	}
	m.Preview = !m.hasMedia() && !preview.Disabled && len(m.Links()) > 0
	return nil
}

func checkPhoto(photo []byte) ([]byte, *Fault) {
	if len(photo) > maxPhotoBytes {
		return nil, violation("file is too big for a photo")
	}
	size, _, err := image.DecodeConfig(bytes.NewReader(photo))
	if err != nil {
		return nil, violation("IMAGE_PROCESS_FAILED")
	}
	if size.Width+size.Height > maxPhotoSides || max(size.Width, size.Height) > maxPhotoRatio*min(size.Width, size.Height) {
		return nil, violation("PHOTO_INVALID_DIMENSIONS")
	}
	return photo, nil
}

func (s *Server) keyboard(r *request) ([][]Button, *Fault) {
	markup, fault := decodeField[keyboardMarkup](r, "reply_markup")
	if fault != nil || r.values["reply_markup"] == "" {
		return nil, fault
	}
	return markup.Rows, s.checkKeyboard(markup.Rows)
}

func (s *Server) checkKeyboard(rows [][]Button) *Fault {
	if rows == nil {
		return violation(`field "inline_keyboard" must be of type Array`)
	}
	buttons := slices.Concat(rows...)
	if len(buttons) > maxButtons || slices.ContainsFunc(rows, func(row []Button) bool { return len(row) > maxRowButtons }) {
		return violation("reply markup is too long")
	}
	for _, button := range buttons {
		switch {
		case button.Label == "":
			return violation("button text is empty")
		case button.URL == "" && button.Data == "" || len(button.Data) > maxData:
			return violation("BUTTON_DATA_INVALID")
		case !slices.Contains([]string{"", "primary", "success", "danger"}, button.Style):
			return violation("invalid button style")
		case button.URL != "":
			if fault := s.checkLinkButton(button); fault != nil {
				return fault
			}
		}
	}
	return nil
}
