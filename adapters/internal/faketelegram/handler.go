package faketelegram

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strconv"
	"strings"
	"time"
)

// object is a JSON object in a response.
type object = map[string]any

type request struct {
	ctx       context.Context
	method    string
	values    map[string]string
	files     map[string][]byte
	fileNames map[string]string
	// fetched is the photo that the request names by its URL.
	fetched []byte
	now     time.Time
	// runOut ends a long poll early.
	runOut context.CancelFunc
}

func (r *request) number(name string) int64 {
	n, _ := strconv.ParseInt(r.values[name], 10, 64)
	return n
}

// decodeField reads a parameter that holds JSON. An absent one is the zero value.
func decodeField[T any](r *request, name string) (value T, fault *Fault) {
	if text, given := r.values[name]; given && json.Unmarshal([]byte(text), &value) != nil {
		return value, violation("can't parse %s JSON object", name)
	}
	return value, nil
}

type handler struct{ *Server }

func (h handler) ServeHTTP(w http.ResponseWriter, raw *http.Request) {
	if strings.HasPrefix(raw.URL.Path, "/file/") {
		h.serveFile(w, raw)
		return
	}
	token, method, _ := strings.Cut(strings.TrimPrefix(raw.URL.Path, "/bot"), "/")
	r := &request{
		ctx: raw.Context(), method: method, now: h.config.Now(),
		values: map[string]string{}, files: map[string][]byte{}, fileNames: map[string]string{},
	}
	if err := r.readForm(raw); err != nil {
		// No violation: a bot that is stopped in the middle of an upload does this.
		refuse(http.StatusBadRequest, "unreadable form").write(w)
		return
	}
	result, fault := h.serve(token, r)
	if fault == nil {
		_ = json.NewEncoder(w).Encode(object{"ok": true, "result": result})
		return
	}
	if fault.violation {
		unlock := h.write()
		h.violations = append(h.violations, fmt.Sprintf("%s: %s in %q", method, fault.Description, r.values))
		unlock()
	}
	h.answerWith(fault, w, raw)
}

func (r *request) readForm(raw *http.Request) error {
	if err := raw.ParseForm(); err != nil {
		return err
	}
	for name := range raw.Form {
		r.values[name] = raw.Form.Get(name)
	}
	parts, err := raw.MultipartReader()
	if errors.Is(err, http.ErrNotMultipart) {
		return nil
	} else if err != nil {
		return err
	}
	for {
		part, err := parts.NextPart()
		if err == io.EOF { //nolint:errorlint // It is bare only after the last part: a cut-off body wraps it.
			// The end of the body may come later than the last part. Only once that is read does net/http watch the connection,
			// and cancel the request's context when the bot gives up.
			_, err := io.Copy(io.Discard, raw.Body)
			return err
		} else if err != nil {
			return err
		}
		content, err := io.ReadAll(part)
		if err != nil {
			return err
		}
		if part.FileName() != "" {
			r.files[part.FormName()], r.fileNames[part.FormName()] = content, part.FileName()
		} else {
			r.values[part.FormName()] = string(content)
		}
	}
}

func (s *Server) serve(token string, r *request) (json.RawMessage, *Fault) {
	if !strings.Contains(token, ":") {
		return nil, refuse(http.StatusNotFound, "")
	}
	if token != Token {
		return nil, refuse(http.StatusUnauthorized, "")
	}
	schema := s.config.Schema
	if schema != nil {
		if err := schema.checkRequest(r); err != nil {
			return nil, violation("%v", err)
		}
	}
	if fault := s.nextFault(r.method); fault != nil {
		return nil, fault
	}
	if fault := s.sleepOut(r); fault != nil {
		return nil, fault
	}
	if fault := s.fetchPhoto(r); fault != nil {
		return nil, fault
	}
	result, fault := s.dispatch(r)
	if fault != nil {
		return nil, fault
	}
	encoded, err := json.Marshal(result)
	if err == nil && schema != nil {
		err = schema.checkResult(r.method, encoded)
	}
	if err != nil {
		return nil, violation("the fake's own result is wrong: %v", err)
	}
	return encoded, nil
}

func (s *Server) dispatch(r *request) (result any, fault *Fault) {
	if r.method == "getUpdates" {
		return s.getUpdates(r)
	}
	defer s.write()()
	switch r.method {
	case "getMe":
		me := s.bot.object()
		me["can_read_all_group_messages"] = s.config.PrivacyOff
		me["can_join_groups"] = !s.config.NoGroups
		me["has_main_web_app"] = s.config.MainApp
		me["supports_inline_queries"] = s.config.Inline
		return me, nil
	case "getWebhookInfo":
		return s.getWebhookInfo(), nil
	case "getChat":
		return s.getChat(r)
	case "getChatMember":
		return s.getChatMember(r)
	case "getChatAdministrators":
		return s.getChatAdministrators(r)
	case "setMyCommands", "deleteMyCommands":
		return true, s.setMyCommands(r)
	case "answerCallbackQuery":
		return true, s.answerCallbackQuery(r)
	case "answerInlineQuery":
		return true, s.answerInlineQuery(r)
	case "getFile":
		return s.getFile(r)
	case "sendMessage", "sendPhoto", "sendDocument", "sendAnimation":
		return s.send(r)
	case "editMessageText", "editMessageMedia":
		if r.values["inline_message_id"] != "" {
			return true, s.editInline(r)
		}
		return s.edit(r)
	case "editMessageCaption":
		return true, s.editInline(r)
	case "editMessageReplyMarkup":
		return s.editKeyboard(r)
	case "deleteMessage":
		return true, s.deleteMessage(r)
	default:
		return nil, violation("the fake lacks this method")
	}
}
