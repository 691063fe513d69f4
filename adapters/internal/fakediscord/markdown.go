package fakediscord

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// Discord does not document its Markdown. This follows the app's known behaviour, and errs towards
// finding markup: a lone delimiter counts.
var markup = regexp.MustCompile(`(?ms)` + strings.Join([]string{
	`\\(?P<escape>[^0-9A-Za-z\s])`,
	"```\n(?P<block>.*?)```",
	"`(?P<code>[^`]+)`",
	`\*\*(?P<bold>(?:\\.|[^\\])+?)\*\*`,
	`<@!?(?P<mention>\d+)>`,
	`<@&(?P<role>\d+)>`,
	`(?P<everyone>@everyone|@here)`,
	`<t:(?P<time>-?\d+):R>`,
	`</(?P<command>[^:<>]+:\d+)>`,
	`<(?P<quietlink>https?://[^\s>]+)>`,
	`(?P<link>\[[^\]]*\]\([^)]*\)|https?://\S+|discord\.gg/\S+|<#\d+>)`,
	`^(?P<list> *(?:\d+\.|-) )`,
	`^(?P<heading> *(?:#+|-#|>+) )`,
	"(?P<delimiter>[*_`]|~~|\\|\\|)",
}, "|"))

type mentions struct {
	users    []*User
	roles    []string
	everyone bool
}

// setContent works out what the app shows for some content, and returns what that mentions.
func (m *Message) setContent(content string) (mentioned mentions) {
	m.Content, m.Markup, m.Links, m.Preview = content, nil, nil, false
	var shown strings.Builder
	var read func(content string)
	read = func(content string) {
		done := 0
		for _, at := range markup.FindAllStringSubmatchIndex(content, -1) {
			group := 1
			for at[2*group] < 0 {
				group++
			}
			kind, value := markup.SubexpNames()[group], content[at[2*group]:at[2*group+1]]
			shown.WriteString(content[done:at[0]])
			done = at[1]
			if kind == "quietlink" || kind == "link" && strings.HasPrefix(value, "http") {
				m.Links, m.Preview, kind = append(m.Links, value), m.Preview || kind == "link", "link"
			}
			if kind != "escape" {
				m.Markup = append(m.Markup, kind)
			}
			if kind == "bold" {
				read(value)
			} else {
				shown.WriteString(m.Channel.server.displayed(kind, value, &mentioned))
			}
		}
		shown.WriteString(content[done:])
	}
	read(content)
	m.Text = strings.NewReplacer("\u200b", "", "\u2068", "", "\u2069", "").Replace(shown.String())
	return mentioned
}

func (s *Server) displayed(kind, value string, mentioned *mentions) string {
	switch kind {
	case "mention":
		user := s.users[value]
		if user == nil {
			return "@unknown-user"
		}
		if !slices.Contains(mentioned.users, user) {
			mentioned.users = append(mentioned.users, user)
		}
		return "@" + user.Name
	case "role":
		mentioned.roles = append(mentioned.roles, value)
		return "@" + s.roleName(value)
	case "everyone":
		mentioned.everyone = true
	case "time":
		seconds, _ := strconv.ParseInt(value, 10, 64) // The pattern lets only digits through.
		left := time.Unix(seconds, 0).Sub(s.config.Now()).Round(time.Second)
		if left < 0 {
			return (-left).String() + " ago"
		}
		return "in " + left.String()
	case "command":
		name, id, _ := strings.Cut(value, ":")
		if c, _, ok := s.usable(name); !ok || c.ID != id {
			s.violate("a link to the unregistered command %s", value)
		}
		return "/" + name
	}
	return value
}
