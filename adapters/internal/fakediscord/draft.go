package fakediscord

import (
	"encoding/json"
	"maps"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"unicode/utf8"
)

const (
	flagEphemeral = 64

	typeRow    = 1
	typeButton = 2
	typeSelect = 3

	styleLink = 5
)

// draft is the bot's part of a message. A field that an edit leaves out keeps its value.
type draft struct {
	Content     *string      `json:"content"`
	Components  *[]component `json:"components"`
	Attachments *[]struct {
		ID          json.Number `json:"id"`
		Filename    string      `json:"filename"`
		Description string      `json:"description"`
	} `json:"attachments"`
	AllowedMentions *struct {
		Parse       []string `json:"parse"`
		Users       []string `json:"users"`
		RepliedUser bool     `json:"replied_user"`
	} `json:"allowed_mentions"`
	Flags     int `json:"flags"`
	Reference *struct {
		MessageID       string `json:"message_id"`
		FailIfNotExists *bool  `json:"fail_if_not_exists"`
	} `json:"message_reference"`
	Nonce        string `json:"nonce"`
	EnforceNonce bool   `json:"enforce_nonce"`
}

type component struct {
	Type        int         `json:"type"`
	Components  []component `json:"components"`
	CustomID    string      `json:"custom_id"`
	URL         string      `json:"url"`
	Label       string      `json:"label"`
	Style       int         `json:"style"`
	Disabled    bool        `json:"disabled"`
	Placeholder string      `json:"placeholder"`
	Options     []struct {
		Label       string `json:"label"`
		Value       string `json:"value"`
		Description string `json:"description"`
		Default     bool   `json:"default"`
	} `json:"options"`
}

func within(text string, least, most int) bool {
	length := utf8.RuneCountInString(text)
	return least <= length && length <= most
}

// apply changes m as the draft says, unless Discord would refuse it. It returns what m now mentions.
func (s *Server) apply(m *Message, d draft, uploads map[string]File) (mentions, *Failure) {
	if m.Channel.restrictions.UploadsLimited && len(uploads) > 0 {
		return mentions{}, &Failure{Status: http.StatusForbidden, Code: 400001}
	}
	if m.madeBy != nil && m.madeBy.isExternal() && m.Channel.restrictions.NoFiles && len(uploads) > 0 {
		return mentions{}, &Failure{Status: http.StatusForbidden, Code: 50013}
	}
	next := *m
	next.Thinking = false
	var mentioned mentions
	var failure *Failure
	if d.Content != nil {
		if !within(*d.Content, 0, 2000) {
			return mentioned, malformed("the content is over 2000 characters")
		}
		mentioned = next.setContent(strings.TrimSpace(*d.Content))
	}
	if d.Components != nil {
		next.Rows, failure = rowsOf(*d.Components)
		if failure != nil {
			return mentioned, failure
		}
	}
	next.Files, failure = s.attach(m.Files, d, uploads)
	if failure != nil {
		return mentioned, failure
	}
	switch {
	case next.Content == "" && len(next.Files) == 0 && len(next.Rows) == 0:
		return mentioned, &Failure{Status: http.StatusBadRequest, Code: 50006, fault: "the message is empty"}
	case !within(d.Nonce, 0, 25):
		return mentioned, malformed("the nonce is over 25 characters")
	case d.Flags&flagEphemeral != 0 && m.OnlyFor == nil:
		return mentioned, malformed("this message cannot be ephemeral")
	case d.AllowedMentions != nil && len(d.AllowedMentions.Users) > 0 && slices.Contains(d.AllowedMentions.Parse, "users"):
		return mentioned, malformed("allowed_mentions both parses and lists users")
	}
	failure = m.Channel.moderate(next.Content)
	if failure == nil {
		*m = next
	}
	return mentioned, failure
}

// attach adds the uploads to a message's files, of which it keeps those listed, or all without a list.
func (s *Server) attach(old []File, d draft, uploads map[string]File) ([]File, *Failure) {
	files := slices.Clone(old)
	if d.Attachments != nil {
		files = nil
		for _, listed := range *d.Attachments {
			id := listed.ID.String()
			kept := slices.IndexFunc(old, func(file File) bool { return file.id == id })
			upload, uploaded := uploads[id]
			switch {
			case !within(listed.Description, 0, 1024):
				return nil, malformed("the alt text is over 1024 characters")
			case uploaded:
				upload.Alt = listed.Description
				uploads[id] = upload
			case kept >= 0:
				files = append(files, old[kept])
			default:
				return nil, malformed("attachment %s was not uploaded", id)
			}
		}
	}
	for _, number := range slices.Sorted(maps.Keys(uploads)) {
		files = append(files, s.host(uploads[number]))
	}
	if len(files) > 10 {
		return nil, malformed("more than 10 attachments")
	}
	return files, nil
}

func rowsOf(components []component) ([][]Control, *Failure) {
	if len(components) > 5 {
		return nil, malformed("more than 5 rows")
	}
	var rows [][]Control
	used := map[string]bool{}
	for _, row := range components {
		if row.Type != typeRow || len(row.Components) < 1 || len(row.Components) > 5 {
			return nil, malformed("a row needs 1 to 5 controls")
		}
		var controls []Control
		for _, c := range row.Components {
			control, failure := controlOf(c)
			switch {
			case failure != nil:
				return nil, failure
			case c.Type == typeSelect && len(row.Components) > 1:
				return nil, malformed("a select menu needs a row to itself")
			case control.URL == "" && (used[c.CustomID] || !within(c.CustomID, 1, 100)):
				return nil, malformed("the custom_id %q is not unique, or not 1 to 100 characters", c.CustomID)
			}
			used[c.CustomID] = true
			controls = append(controls, control)
		}
		rows = append(rows, controls)
	}
	return rows, nil
}

func linkOf(c component) (Control, *Failure) {
	address, err := url.Parse(c.URL)
	switch {
	case c.Type != typeButton || c.Style != styleLink || c.CustomID != "" || !within(c.Label, 1, 80):
		return Control{}, malformed("a link button needs style 5, a label and no custom_id")
	case err != nil || address.Scheme != "http" && address.Scheme != "https" || address.Host == "" || !within(c.URL, 1, 512):
		return Control{}, malformed("a link button needs an http or https url of at most 512 characters")
	}
	return Control{Label: c.Label, Style: c.Style, URL: c.URL}, nil
}

func controlOf(c component) (Control, *Failure) {
	if c.URL != "" || c.Style == styleLink {
		return linkOf(c)
	}
	if c.Type == typeButton && within(c.Label, 1, 80) && 1 <= c.Style && c.Style <= 4 {
		return Control{Label: c.Label, Style: c.Style, id: c.CustomID}, nil
	}
	if c.Type != typeSelect || !within(c.Placeholder, 0, 150) || len(c.Options) < 1 || len(c.Options) > 25 {
		return Control{}, malformed("the control %q is neither a valid button nor a valid select menu", c.CustomID)
	}
	menu := Control{Label: c.Placeholder, id: c.CustomID}
	for _, option := range c.Options {
		if !within(option.Label, 1, 100) || !within(option.Value, 1, 100) || slices.Contains(menu.values, option.Value) {
			return Control{}, malformed("the option %q is not unique, or not 1 to 100 characters", option.Value)
		}
		menu.Options, menu.values = append(menu.Options, option.Label), append(menu.values, option.Value)
	}
	return menu, nil
}

// notify works out whom a new message pings.
func (d draft) notify(m *Message, mentioned mentions) {
	parses := func(kind string) bool {
		if d.AllowedMentions == nil {
			return kind == "users" || m.madeBy == nil
		}
		return slices.Contains(d.AllowedMentions.Parse, kind)
	}
	for _, user := range mentioned.users {
		if parses("users") || slices.Contains(d.AllowedMentions.Users, user.ID) {
			m.Pinged = append(m.Pinged, user)
		}
	}
	target := m.Channel.find(m.ReplyTo)
	if target != nil && (d.AllowedMentions == nil || d.AllowedMentions.RepliedUser) && !slices.Contains(m.Pinged, target.Author) {
		m.Pinged = append(m.Pinged, target.Author)
	}
	m.PingedMany = mentioned.everyone && parses("everyone") || len(mentioned.roles) > 0 && parses("roles")
}

// create posts m with the draft's content.
func (s *Server) create(m *Message, d draft, c *call) *Failure {
	m.Author, m.posted = s.bot, c.now
	mentioned, failure := s.apply(m, d, c.files)
	if failure == nil {
		d.notify(m, mentioned)
		m.Channel.admit(m.Pinged...)
		s.post(m, mentioned)
	}
	return failure
}

// MarkEveryUpdate has an update without content or files change a message's edit time too. Discord's staff say that it does not.
func (s *Server) MarkEveryUpdate() { s.update(func() { s.everyUpdateIsAnEdit = true }) }

func (s *Server) revise(m *Message, d draft, c *call) (any, *Failure) {
	if _, failure := s.apply(m, d, c.files); failure != nil {
		return nil, failure
	}
	if d.Content != nil || d.Attachments != nil || s.everyUpdateIsAnEdit {
		m.Edits++
	}
	m.chosen = nil
	return m.wire(true), nil
}
