package telegram

import "encoding/json"

// These are the parts of the Bot API's objects that the adapter uses. The library's own types stop at
// version 5.5, which has no topics, reply parameters or button styles.

type update struct {
	ID         int64          `json:"update_id"`
	Message    *message       `json:"message"`
	Press      *callbackQuery `json:"callback_query"`
	Query      *inlineQuery   `json:"inline_query"`
	Membership *memberUpdate  `json:"my_chat_member"`
	Member     *memberUpdate  `json:"chat_member"`
}

// decodeUpdate gives an update that has only its id, if that much can be read, with any error.
func decodeUpdate(raw []byte) (update, error) {
	var u update
	// A field of an unexpected type leaves the others decoded, the id among them.
	if err := json.Unmarshal(raw, &u); err != nil {
		return update{ID: u.ID}, err
	}
	return u, nil
}

// chat gives the id of the chat that an update is about, or 0.
func (u update) chat() int64 {
	switch {
	case u.Message != nil:
		return u.Message.Chat.ID
	case u.Press != nil && u.Press.Message != nil:
		return u.Press.Message.Chat.ID
	case u.Membership != nil:
		return u.Membership.Chat.ID
	case u.Member != nil:
		return u.Member.Chat.ID
	default:
		return 0
	}
}

// isInline reports whether an update comes from inline mode, and so names no chat.
func (u update) isInline() bool {
	return u.Query != nil || u.Press != nil && u.Press.InlineMessage != ""
}

type user struct {
	ID               int64  `json:"id"`
	IsBot            bool   `json:"is_bot"`
	FirstName        string `json:"first_name"`
	LastName         string `json:"last_name"`
	Username         string `json:"username"`
	Language         string `json:"language_code"`
	ReadsAllMessages bool   `json:"can_read_all_group_messages"`
	JoinsGroups      bool   `json:"can_join_groups"`
	HasMainApp       bool   `json:"has_main_web_app"`
	HasInlineMode    bool   `json:"supports_inline_queries"`
}

func (u user) link() string { return "https://t.me/" + u.Username }

type chatInfo struct {
	ID      int64  `json:"id"`
	Title   string `json:"title"`
	IsForum bool   `json:"is_forum"`
}

type chatDetails struct {
	chatInfo
	// Permissions are those of every member who is no admin.
	Permissions *rights `json:"permissions"`
}

type rights struct {
	Messages  bool `json:"can_send_messages"`
	Photos    bool `json:"can_send_photos"`
	Documents bool `json:"can_send_documents"`
}

type webhookInfo struct {
	URL string `json:"url"`
}

type message struct {
	ID               int64     `json:"message_id"`
	Chat             chatInfo  `json:"chat"`
	Date             int64     `json:"date"`
	Thread           int64     `json:"message_thread_id"`
	InTopic          bool      `json:"is_topic_message"`
	From             user      `json:"from"`
	ViaBot           *user     `json:"via_bot"`
	SenderChat       *chatInfo `json:"sender_chat"`
	ForwardOrigin    *struct{} `json:"forward_origin"`
	AutomaticForward bool      `json:"is_automatic_forward"`
	ReplyTo          *message  `json:"reply_to_message"`
	Text             string    `json:"text"`
	Entities         []entity  `json:"entities"`
	Caption          string    `json:"caption"`
	CaptionEntities  []entity  `json:"caption_entities"`
	Document         *document `json:"document"`
	Joined           []user    `json:"new_chat_members"`
	Left             *user     `json:"left_chat_member"`
	GroupCreated     bool      `json:"group_chat_created"`
	TopicCreated     *struct{} `json:"forum_topic_created"`
	MovedTo          int64     `json:"migrate_to_chat_id"`
	MovedFrom        int64     `json:"migrate_from_chat_id"`
}

// isInaccessible reports whether Telegram has given only the ids of a message and its chat, as for one that is deleted.
func (m *message) isInaccessible() bool { return m.Date == 0 }

type document struct {
	ID   string `json:"file_id"`
	Size int64  `json:"file_size"`
}

type storedFile struct {
	Path string `json:"file_path"`
}

// entity marks a stretch of a text, counted in UTF-16 code units.
type entity struct {
	Type   string `json:"type"`
	Offset int    `json:"offset"`
	Length int    `json:"length"`
	User   user   `json:"user"`
}

type callbackQuery struct {
	ID            string   `json:"id"`
	From          user     `json:"from"`
	Message       *message `json:"message"`
	InlineMessage string   `json:"inline_message_id"`
	Data          string   `json:"data"`
}

type inlineQuery struct {
	ID   string `json:"id"`
	From user   `json:"from"`
	Text string `json:"query"`
}

type article struct {
	Type        string         `json:"type"`
	ID          string         `json:"id"`
	Title       string         `json:"title"`
	Description string         `json:"description,omitempty"`
	Content     inputText      `json:"input_message_content"`
	Keyboard    inlineKeyboard `json:"reply_markup"`
}

type inputText struct {
	Text      string          `json:"message_text"`
	ParseMode string          `json:"parse_mode"`
	Preview   json.RawMessage `json:"link_preview_options"`
}

type resultsButton struct {
	Text  string `json:"text"`
	Start string `json:"start_parameter"`
}

type memberUpdate struct {
	Chat chatInfo `json:"chat"`
	Date int64    `json:"date"`
	Old  member   `json:"old_chat_member"`
	New  member   `json:"new_chat_member"`
}

type member struct {
	Status string `json:"status"`
	User   user   `json:"user"`
	// IsMember tells whether someone who is restricted is in the group.
	IsMember bool `json:"is_member"`
	// rights are set for someone who is restricted.
	rights
}

func (m member) isPresent() bool { return m.Status == "member" || m.isAdmin() || m.IsMember }

func (m member) isAdmin() bool { return m.Status == "administrator" || m.Status == "creator" }

type botCommand struct {
	Command     string `json:"command"`
	Description string `json:"description"`
}

type commandScope struct {
	Type string `json:"type"`
	Chat int64  `json:"chat_id,omitempty"`
	User int64  `json:"user_id,omitempty"`
}

type inlineKeyboard struct {
	Rows [][]inlineButton `json:"inline_keyboard"`
}

type inlineButton struct {
	Text  string `json:"text"`
	Data  string `json:"callback_data,omitempty"`
	URL   string `json:"url,omitempty"`
	Style string `json:"style,omitempty"`
}

type inputPhoto struct {
	Type         string `json:"type"`
	Media        string `json:"media"`
	Caption      string `json:"caption"`
	ParseMode    string `json:"parse_mode"`
	Covered      bool   `json:"has_spoiler,omitempty"`
	CaptionFirst bool   `json:"show_caption_above_media,omitempty"`
}

type replyParameters struct {
	Message    int64 `json:"message_id"`
	EvenIfGone bool  `json:"allow_sending_without_reply"`
}

// encodable is the types of parameter, which hold nothing that could fail to encode.
type encodable interface {
	[]botCommand | commandScope | inlineKeyboard | inputPhoto | replyParameters | []article | resultsButton
}

// encode gives the JSON of a parameter.
func encode[T encodable](parameter T) string {
	encoded, _ := json.Marshal(parameter)
	return string(encoded)
}
