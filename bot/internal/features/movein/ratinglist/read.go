// Package ratinglist reads a club's rating list as a spreadsheet saves it.
package ratinglist

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"xobot/bot/internal/list"
)

// The limits of a file.
const (
	MostBytes = 4 << 20
	MostRows  = 10_000
	// mostTitleRows is how far down the header is looked for, empty rows aside.
	mostTitleRows = 50
	mostColumns   = 256
)

// Row is a line of the list that is not empty.
type Row struct {
	Line int
	// ID is as it was written, since it may be another federation's.
	ID string
	// Names are what the row calls its player, the likeliest first: there may be a nick too, or a surname that can come first.
	Names []string
	// Elo is 0 for a player who is listed without a rating, and for a total or an average.
	Elo int
}

// Cause is why a file cannot be used. Its words are the catalogue's "listfault.CAUSE".
type Cause string

// The causes.
const (
	TooLarge     Cause = "too_large"
	TooManyRows  Cause = "too_many_rows"
	NotText      Cause = "not_text"
	NoRows       Cause = "no_rows"
	NoHeader     Cause = "no_header"
	TwoColumns   Cause = "two_columns"
	OpenQuote    Cause = "open_quote"
	TooManyCells Cause = "too_many_cells"
	NotARating   Cause = "not_a_rating"
	// ListedTwice is for the caller to find, who knows which rows are one person's.
	ListedTwice Cause = "listed_twice"
)

// Fault is a Cause at a place. Other and OtherLine are what Value clashes with.
type Fault struct {
	Cause           Cause
	Line, OtherLine int
	Value, Other    string
}

func (f *Fault) Error() string { return fmt.Sprintf("%s in line %d: %q", f.Cause, f.Line, f.Value) }

// Read gives all the rows of a file, or its first fault.
func Read(file []byte) ([]Row, *Fault) {
	if len(file) > MostBytes {
		return nil, &Fault{Cause: TooLarge}
	}
	decoded, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file)
	if err != nil || !utf8.Valid(decoded) || slices.Contains(decoded, 0) {
		return nil, &Fault{Cause: NotText}
	}
	content := strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(decoded))
	separators := []rune{'\t', ';', ','}
	if named := separatorLine.FindStringSubmatch(content); named != nil {
		// The line's break stays, so that the others keep their numbers.
		separators, content = []rune(named[1]), "\n"+content[len(named[0]):]
	}
	var best header
	for _, separator := range separators {
		// With the wrong separator a title or a remark can read as a header, but no rating follows it.
		if h := findHeader(content, separator); best.line == 0 || h.hasRating && !best.hasRating {
			best = h
		}
	}
	switch {
	case best.line == 0:
		for first := range records(content, separators[0]) {
			return nil, &Fault{Cause: NoHeader, Line: first.line, Value: first.raw}
		}
		return nil, &Fault{Cause: NoRows}
	case len(best.ratings) > 1:
		return nil, &Fault{Cause: TwoColumns, Line: best.line, Value: best.cell(best.ratings[0]), Other: best.cell(best.ratings[1])}
	}
	return best.rows(content)
}

// separatorLine is Excel's way to name a file's separator.
var separatorLine = regexp.MustCompile(`^"?(?i:sep)=([,;\t|])"?[,;\t ]*\n`)

// record is a row of cells, at least one of which is filled.
type record struct {
	line  int
	raw   string
	cells []string
}

func (r record) cell(column int) string {
	if column < len(r.cells) {
		return r.cells[column]
	}
	return ""
}

func newReader(content string, separator rune) *csv.Reader {
	reader := csv.NewReader(strings.NewReader(content))
	reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
	return reader
}

// records takes a stray quotation mark for part of its cell, as spreadsheets do.
func records(content string, separator rune) iter.Seq[record] {
	return func(yield func(record) bool) {
		reader := newReader(content, separator)
		reader.LazyQuotes, reader.ReuseRecord = true, true
		for {
			from := reader.InputOffset()
			cells, err := reader.Read()
			if err != nil {
				return
			}
			if !slices.ContainsFunc(cells, func(cell string) bool { return strings.TrimSpace(cell) != "" }) {
				continue
			}
			r := record{raw: strings.Trim(content[from:reader.InputOffset()], "\n")}
			r.cells = list.Map(list.UpTo(cells, mostColumns), strings.TrimSpace)
			if r.line, _ = reader.FieldPos(0); !yield(r) {
				return
			}
		}
	}
}

// swallowsLines reports whether a quotation mark that is never closed has made one record of several lines.
func (r record) swallowsLines(separator rune) bool {
	if !strings.Contains(r.raw, "\n") {
		return false
	}
	_, err := newReader(r.raw, separator).Read()
	return err != nil
}

// rows reads what stands below the header. A total or an average comes out as a row without a rating. A player may be called
// "Sum" too, so such a row keeps a figure that could be a rating, unless it is below the last player.
func (h header) rows(content string) (rows []Row, _ *Fault) {
	belowPlayers := 0
	for r := range records(content, h.separator) {
		if r.line <= h.line || slices.Equal(r.cells, h.cells) {
			continue
		}
		rating := r.cell(h.ratings[0])
		elo, isRating := readRating(rating)
		isSum := h.looksLikeSum(r)
		beyond := r.cells[min(len(r.cells), len(h.cells)):]
		switch {
		case len(rows) == MostRows:
			return nil, &Fault{Cause: TooManyRows}
		case r.swallowsLines(h.separator):
			return nil, &Fault{Cause: OpenQuote, Line: r.line, Value: r.raw}
		case h.separator == ',' && cmp.Or(beyond...) != "":
			// A comma in a name or a number has moved the cells after it.
			return nil, &Fault{Cause: TooManyCells, Line: r.line, Value: r.raw}
		case !isRating && !isSum:
			return nil, &Fault{Cause: NotARating, Line: r.line, Value: rating}
		case !isRating:
			elo = 0
		case !isSum && elo != 0:
			belowPlayers = len(rows) + 1
		}
		rows = append(rows, Row{Line: r.line, ID: r.firstOf(h.ids), Names: h.namesIn(r), Elo: elo})
	}
	for i := belowPlayers; i < len(rows); i++ {
		rows[i].Elo = 0
	}
	if len(rows) == 0 {
		return nil, &Fault{Cause: NoRows}
	}
	return rows, nil
}
