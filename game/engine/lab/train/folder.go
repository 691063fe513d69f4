package train

import (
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

func (g generation) networkFile() string { return g.file(".network") }

// recipeFile tells how the network was made, and matchFile how it did.
func (g generation) recipeFile() string { return g.file(".recipe") }

func (g generation) matchFile() string { return g.file(".match") }

// resultFile has both, and is the last to be written.
func (g generation) resultFile() string { return g.file(".txt") }

// keepTo notes the options of the generation's games, and refuses others once it has a batch, so that its recipe is true of all.
func (g generation) keepTo(options string) error {
	path := g.file(".options")
	begun, err := readIfAny(path)
	if err != nil {
		return err
	}
	batches, err := g.batchFiles()
	if err != nil {
		return err
	}
	if len(batches) > 0 && begun != nil && string(begun) != options {
		return fmt.Errorf("generation %d has games that were played with %s; give those options to go on, or delete %s to begin anew",
			g.number, begun, g.file("-*"+gamesExtension))
	}
	return writeWhole(path, []byte(options))
}

// batchFiles gives the names, within the folder, of those that exist.
func (g generation) batchFiles() ([]string, error) {
	return fs.Glob(os.DirFS(g.folder), filepath.Base(g.file("-*"+gamesExtension)))
}

// keepToRule makes the folder and notes its win rule, or refuses another: a fit takes the games of earlier generations too.
func keepToRule(folder string, rule game.Rule) error {
	if err := os.MkdirAll(folder, 0o755); err != nil {
		return err
	}
	path := filepath.Join(folder, "rule.txt")
	begun, err := readIfAny(path)
	switch {
	case err != nil:
		return err
	case begun == nil:
		return writeWhole(path, []byte(rule))
	case string(begun) != string(rule):
		return fmt.Errorf("%s is a folder for %s; give %s one of its own", folder, begun, rule)
	default:
		return nil
	}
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

// games reads all of the generation's.
func (g generation) games() (training, heldOut selfplay.Games, err error) {
	names, err := g.batchFiles()
	if err != nil {
		return nil, nil, err
	}
	for _, name := range names {
		games, err := readGames(filepath.Join(g.folder, name))
		if err != nil {
			return nil, nil, err
		}
		for i, one := range games {
			if i%heldOutPart == 0 {
				heldOut = append(heldOut, one)
			} else {
				training = append(training, one)
			}
		}
	}
	return training, heldOut, nil
}
