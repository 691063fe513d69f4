package help

import (
	"flag"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"xobot/bot/internal/text"
	"xobot/bot/internal/ui/diagram"
	"xobot/game"
)

var pictures = flag.String("pictures", "", "a folder to write the diagrams to")

func TestDiagramsShowWhatTheirPagesSay(t *testing.T) {
	printer := text.In(text.Default)
	type shown struct {
		winning, foulLines, offers int
		forbidden                  string
	}
	want := map[string]shown{
		"basics": {winning: 5}, "classic": {winning: 5}, "freestyle": {winning: 6}, "renju": {forbidden: "m5, f11"},
		"3x3": {foulLines: 2, forbidden: "h8"}, "4x4": {foulLines: 2, forbidden: "h8"}, "overline": {foulLines: 1, forbidden: "h8"},
		"falsethree": {forbidden: "g8"}, "rif": {offers: 2}, "yamaguchi": {offers: 3}, "soosyrv8": {offers: 5},
		"twins": {offers: 1, forbidden: "i9"},
	}
	for _, topic := range topics {
		if topic.draw == nil {
			continue
		}
		b := topic.draw(printer)
		got := shown{len(b.Winning), len(b.FoulLines), len(b.Offers), diagram.Points(printer, b.Forbidden).String()}
		if got != want[topic.name] {
			t.Errorf("%s shows %+v, want %+v", topic.name, got, want[topic.name])
		}
		if *pictures != "" {
			if err := os.WriteFile(filepath.Join(*pictures, topic.name+".png"), b.PNG(), 0o600); err != nil {
				t.Fatal(err)
			}
		}
	}
}

func TestEveryOpeningHasAPage(t *testing.T) {
	param := rulesCommand().Param("topic")
	for _, opening := range game.Openings()[1:] {
		if !slices.Contains(param.Choices, string(opening)) && param.Spellings[string(opening)] == "" {
			t.Errorf("no page for %s", opening)
		}
	}
}
