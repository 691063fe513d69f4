package faketelegram

import (
	"bytes"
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

// content gives the text, upload and keyboard of a send or an edit.
func (s *Server) content(r *request) (m Message, fault *Fault) {
	markup, mode, limit := r.values["text"], r.values["parse_mode"], maxText
	switch r.method {
	case "sendPhoto":
		markup, limit = r.values["caption"], maxCaption
		m.Photo, fault = r.photo("photo")
	case "sendDocument":
		markup, limit = r.values["caption"], maxCaption
		m.Document, fault = r.document("document")
	case "sendAnimation":
		markup, limit = r.values["caption"], maxCaption
		m.Document, fault = r.animation()
	case "editMessageMedia":
		media, bad := decodeField[struct {
			Type, Media, Caption string
			ParseMode            string `json:"parse_mode"`
		}](r, "media")
		part, attached := strings.CutPrefix(media.Media, "attach://")
		if bad != nil || media.Type != "photo" || !attached {
			return Message{}, violation("media is not an attached photo")
		}
		markup, mode, limit = media.Caption, media.ParseMode, maxCaption
		m.Photo, fault = r.photo(part)
	}
	if fault != nil {
		return Message{}, fault
	}
	m.Text, m.Entities, fault = parseText(markup, mode, limit)
	if fault != nil {
		return Message{}, fault
	}
	if !m.hasMedia() && strings.TrimSpace(m.Text) == "" {
		return Message{}, violation("message text is empty")
	}
	preview, fault := decodeField[struct {
		Disabled bool `json:"is_disabled"`
	}](r, "link_preview_options")
	if fault != nil {
		return Message{}, fault
	}
	m.Preview = !m.hasMedia() && !preview.Disabled && len(m.Links()) > 0
	m.Keyboard, fault = s.keyboard(r)
	return m, fault
}

func (r *request) photo(part string) ([]byte, *Fault) {
	photo := r.files[part]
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
	markup, fault := decodeField[struct {
		Rows [][]Button `json:"inline_keyboard"`
	}](r, "reply_markup")
	if fault != nil {
		return nil, fault
	}
	if markup.Rows == nil && r.values["reply_markup"] != "" {
		return nil, violation(`field "inline_keyboard" must be of type Array`)
	}
	buttons := slices.Concat(markup.Rows...)
	if len(buttons) > maxButtons || slices.ContainsFunc(markup.Rows, func(row []Button) bool { return len(row) > maxRowButtons }) {
		return nil, violation("reply markup is too long")
	}
	for _, button := range buttons {
		switch {
		case button.Label == "":
			return nil, violation("button text is empty")
		case button.URL == "" && button.Data == "" || len(button.Data) > maxData:
			return nil, violation("BUTTON_DATA_INVALID")
		case !slices.Contains([]string{"", "primary", "success", "danger"}, button.Style):
			return nil, violation("invalid button style")
		case button.URL != "":
			if fault := s.checkLinkButton(button); fault != nil {
				return nil, fault
			}
		}
	}
	return markup.Rows, nil
}
