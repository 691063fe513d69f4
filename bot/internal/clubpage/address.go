package clubpage

import (
	"cmp"
	"net/url"
	"slices"
	"strconv"
	"strings"
)

// Kind is a sort of page. The names are in addresses that people keep, so they never change.
type Kind string

// The kinds.
const (
	Front    Kind = ""
	Rankings Kind = "rankings"
	Players  Kind = "players"
	Events   Kind = "events"
	Seasons  Kind = "seasons"
	Games    Kind = "games"
)

// Address is one of a room's pages, written as KIND/ID/VIEW?month=&round=&page=. Any part may be zero.
type Address struct {
	Kind Kind
	ID   int64
	View string
	// Month is written as 2027-01.
	Month       string
	Round, Page int
}

const mostWordBytes = 16

// ParseAddress reads what follows the slug. It reports false for what is no page's address in any room.
func ParseAddress(path string, query url.Values) (Address, bool) {
	kind, rest, _ := strings.Cut(path, "/")
	a := Address{Kind: Kind(kind), View: rest, Month: query.Get("month")}
	first, view, _ := strings.Cut(rest, "/")
	if id, err := strconv.ParseInt(first, 10, 64); err == nil && id > 0 {
		a.ID, a.View = id, view
	}
	round, roundErr := strconv.ParseUint(cmp.Or(query.Get("round"), "0"), 10, 16)
	page, pageErr := strconv.ParseUint(cmp.Or(query.Get("page"), "0"), 10, 16)
	a.Round, a.Page = int(round), int(page)
	return a, slices.Contains([]Kind{Front, Rankings, Players, Events, Seasons, Games}, a.Kind) &&
		cmp.Or(roundErr, pageErr) == nil && len(a.View) <= mostWordBytes && len(a.Month) <= mostWordBytes
}

// under writes the address after that of a front page, with the language that the reader has chosen, if any.
func (a Address) under(front, language string) string {
	number := func(n int64) string { return strings.TrimPrefix(strconv.FormatInt(n, 10), "0") }
	path := slices.DeleteFunc([]string{front, string(a.Kind), number(a.ID), url.PathEscape(a.View)},
		func(part string) bool { return part == "" })
	query := url.Values{}
	for name, value := range map[string]string{
		"month": a.Month, "round": number(int64(a.Round)), "page": number(int64(a.Page)), "language": language,
	} {
		if value != "" {
			query.Set(name, value)
		}
	}
	return strings.TrimSuffix(strings.Join(path, "/")+"?"+query.Encode(), "?")
}
