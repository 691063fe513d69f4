package train

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"xobot/game"
	"xobot/game/engine/lab/selfplay"
)

// generation names its files in the folder. Each is written whole or not at all, so one that exists is a step that is done.
type generation struct {
	folder string
	number int
}

func (g generation) file(suffix string) string {
	return filepath.Join(g.folder, fmt.Sprintf("%03d%s", g.number, suffix))
}

const gamesExtension = ".games"

func (g generation) batchFile(batch int) string {
	return g.file(fmt.Sprintf("-%05d%s", batch, gamesExtension))
}

func (g generation) batchPattern() string { return g.file("-*" + gamesExtension) }

func (g generation) networkFile() string { return g.file(".network") }

// recipeFile tells how the network was made, and matchFile how it did.
func (g generation) recipeFile() string { return g.file(".recipe") }

func (g generation) matchFile() string { return g.file(".match") }

// resultFile has both, and is the last to be written.
func (g generation) resultFile() string { return g.file(".txt") }

// keepTo notes the options of the generation's games, and refuses others once it has a batch, so that its recipe is true of all.
// The player is held to only while there are games to play.
func (g generation) keepTo(options, player string, playsMore bool) error {
	path, noted := g.file(".options"), options+" and "+player
	begun, err := readIfAny(path)
	if err != nil {
		return err
	}
	batches, err := g.batchFiles()
	if err != nil {
		return err
	}
	switch sameOptions := bytes.HasPrefix(begun, []byte(options+" and ")); {
	case len(batches) == 0 || begun == nil:
		return writeWhole(path, []byte(noted))
	case string(begun) == noted, sameOptions && !playsMore:
		return nil
	case sameOptions:
		return fmt.Errorf("generation %d has games that were played with %s, but --network has changed since; "+
			"put the old file back to go on, or delete %s to begin anew", g.number, begun, g.batchPattern())
	default:
		return fmt.Errorf("generation %d has games that were played with %s; give the same to go on, or delete %s to begin anew",
			g.number, begun, g.batchPattern())
	}
}

// batchFiles gives the names, within the folder, of those that exist.
func (g generation) batchFiles() ([]string, error) {
	return fs.Glob(os.DirFS(g.folder), filepath.Base(g.batchPattern()))
}

// resultsSinceLastWin gives those of the generations that come between the last winner and this one, the oldest first.
func (g generation) resultsSinceLastWin() (results []byte, err error) {
	for g.number--; g.number > 0; g.number-- {
		result, err := os.ReadFile(g.resultFile())
		if err != nil {
			return nil, err
		}
		if bytes.Contains(result, []byte("\n"+won)) {
			break
		}
		results = append(result, results...)
	}
	return results, nil
}

// unfinished gives the first generation in a folder that has no result.
func unfinished(folder string) generation {
	g := generation{folder, 1}
	for exists(g.resultFile()) {
		g.number++
	}
	return g
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

func isSameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

// readIfAny gives nothing for a file that does not exist.
func readIfAny(path string) ([]byte, error) {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return content, err
}

func writeWhole(path string, content []byte) error {
	file, err := os.Create(path + ".part")
	if err != nil {
		return err
	}
	_, err = file.Write(content)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	return os.Rename(file.Name(), path)
}

func readGames(path string) (games selfplay.Games, err error) {
	content, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if err := games.UnmarshalBinary(content); err != nil {
		return nil, fmt.Errorf("%s is damaged; delete it to train without it: %w", path, err)
	}
	return games, nil
}

// heldOutPart is the part of each batch that is never trained on.
const heldOutPart = 25

// games reads all of the generation's, which must be of one win rule.
func (g generation) games(rule game.Rule) (training, heldOut selfplay.Games, err error) {
	names, err := g.batchFiles()
	if err != nil {
		return nil, nil, err
	}
	for _, name := range names {
		path := filepath.Join(g.folder, name)
		games, err := readGames(path)
		if err != nil {
			return nil, nil, err
		}
		for i, one := range games {
			switch {
			case one.Rule != rule:
				return nil, nil, fmt.Errorf("%s has games of %s; give %s a folder of its own", path, one.Rule, rule)
			case i%heldOutPart == 0:
				heldOut = append(heldOut, one)
			default:
				training = append(training, one)
			}
		}
	}
	return training, heldOut, nil
}
