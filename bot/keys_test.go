package bot

import (
	"bytes"
	"encoding/json"
	"fmt"
	"go/ast"
	"go/constant"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"xobot/bot/internal/text"
	"xobot/game/sharedtest"
)

// TestEveryKeyAndPlaceholderInTheSourceIsInTheCatalogue reads the source with its types. A key or placeholder that is wrong
// would otherwise panic in a user's command, if no transcript happened to reach it.
func TestEveryKeyAndPlaceholderInTheSourceIsInTheCatalogue(t *testing.T) {
	sharedtest.SkipUnderRace(t)
	t.Parallel()
	entries, err := readCatalogue(text.Default)
	if err != nil {
		t.Fatal(err)
	}
	check := &keyCheck{
		t: t, source: loadSource(t), entries: entries, ownWords: map[ast.Expr]bool{}, reworded: map[types.Object]bool{},
	}
	for _, file := range check.files {
		ast.Inspect(file, check.visit)
	}
	check.declaredNames()
	t.Logf("%d keys; the placeholders of %d calls, leaving out %d", check.keys, check.calls, check.unclearCalls)
	if check.keys < 500 || check.calls < 5*check.unclearCalls {
		t.Error("that is too few, so the check has gone stale")
	}
}

const (
	idType, argType = "xobot/bot/internal/text.ID", "xobot/bot/internal/text.Arg"
	codeType        = "xobot/bot/internal/command.Code"
	// unknown stands for the part of a key, or the placeholder, that only the running program knows.
	unknown = "*"
)

// source is the packages under bot, tests aside.
type source struct {
	types.Info
	positions *token.FileSet
	files     []*ast.File
	packages  map[string]*types.Package
	compiled  types.Importer
	functions map[types.Object]*ast.FuncDecl
	// assigned has all that a variable is ever set to. A nil stands for what cannot be told, such as a parameter's value.
	assigned map[types.Object][]ast.Expr
}

// Import implements types.Importer.
func (s *source) Import(path string) (*types.Package, error) {
	if p := s.packages[path]; p != nil {
		return p, nil
	}
	return s.compiled.Import(path)
}

func loadSource(t *testing.T) *source {
	t.Helper()
	must := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "-export", "-json=ImportPath,Dir,GoFiles,Export", ".")
	list.Stderr = os.Stderr
	listed, err := list.Output()
	must(err)
	s := &source{
		Info: types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
		},
		positions: token.NewFileSet(), packages: map[string]*types.Package{},
		functions: map[types.Object]*ast.FuncDecl{}, assigned: map[types.Object][]ast.Expr{},
	}
	exports := map[string]string{}
	s.compiled = importer.ForCompiler(s.positions, "gc", func(path string) (io.ReadCloser, error) { return os.Open(exports[path]) })
	// A package is listed after all that it imports.
	for decoder := json.NewDecoder(bytes.NewReader(listed)); decoder.More(); {
		var p struct {
			ImportPath, Dir, Export string
			GoFiles                 []string
		}
		must(decoder.Decode(&p))
		exports[p.ImportPath] = p.Export
		if p.ImportPath != "xobot/bot" && !strings.HasPrefix(p.ImportPath, "xobot/bot/internal/") {
			continue
		}
		var files []*ast.File
		for _, name := range p.GoFiles {
			file, err := parser.ParseFile(s.positions, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
			must(err)
			files = append(files, file)
		}
		s.packages[p.ImportPath], err = (&types.Config{Importer: s}).Check(p.ImportPath, s.positions, files, &s.Info)
		must(err)
		s.files = append(s.files, files...)
	}
	s.packages["xobot/game"], err = s.compiled.Import("xobot/game")
	must(err)
	for _, file := range s.files {
		ast.Inspect(file, s.index)
	}
	return s
}

func (s *source) index(node ast.Node) bool {
	assign := func(to, value ast.Expr) {
		if name, ok := to.(*ast.Ident); ok {
			s.assigned[s.ObjectOf(name)] = append(s.assigned[s.ObjectOf(name)], value)
		}
	}
	switch node := node.(type) {
	case *ast.FuncDecl:
		s.functions[s.Defs[node.Name]] = node
	case *ast.Field:
		for _, name := range node.Names {
			assign(name, nil)
		}
	case *ast.RangeStmt:
		assign(node.Key, nil)
		assign(node.Value, nil)
	case *ast.ValueSpec:
		for i, value := range node.Values {
			assign(node.Names[i], value)
		}
	case *ast.AssignStmt:
		for i, to := range node.Lhs {
			switch {
			case len(node.Rhs) != len(node.Lhs):
				assign(to, nil)
			case node.Tok == token.ADD_ASSIGN:
				assign(to, &ast.BinaryExpr{X: to, Op: token.ADD, Y: node.Rhs[i]})
			default:
				assign(to, node.Rhs[i])
			}
		}
	}
	return true
}

func (s *source) has(e ast.Expr, typeName string) bool {
	return s.TypeOf(e) != nil && s.TypeOf(e).String() == typeName
}

// named gives what an identifier or a selector refers to, or nil.
func (s *source) named(e ast.Expr) types.Object {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		return s.ObjectOf(e)
	case *ast.SelectorExpr:
		return s.ObjectOf(e.Sel)
	default:
		return nil
	}
}

// results gives all that a function of the source returns first.
func (s *source) results(f *ast.FuncDecl) (results []ast.Expr) {
	ast.Inspect(f, func(node ast.Node) bool {
		if r, ok := node.(*ast.ReturnStmt); ok && len(r.Results) > 0 {
			results = append(results, r.Results[0])
		}
		_, nested := node.(*ast.FuncLit)
		return !nested
	})
	return results
}

// bindings has the values of the variables that are being followed, and of the parameters of the calls that led there.
type bindings map[types.Object][]string

func (b bindings) with(variable types.Object, values []string) bindings {
	more := bindings{}
	maps.Copy(more, b)
	more[variable] = values
	return more
}

// values gives all that a string can be. For a text.Arg, or a slice of them, it gives the names of the placeholders.
func (s *source) values(e ast.Expr, known bindings) []string {
	if value := s.Types[e].Value; value != nil && value.Kind() == constant.String {
		return []string{constant.StringVal(value)}
	}
	switch e := e.(type) {
	case *ast.BinaryExpr:
		var joined []string
		for _, left := range s.values(e.X, known) {
			for _, right := range s.values(e.Y, known) {
				joined = append(joined, left+right)
			}
		}
		return joined
	case *ast.Ident:
		return s.valuesOfVariable(s.ObjectOf(e), known)
	case *ast.CompositeLit:
		return s.valuesOfAll(e.Elts, known)
	case *ast.CallExpr:
		return s.valuesOfCall(e, known)
	default:
		return []string{unknown}
	}
}

func (s *source) valuesOfAll(all []ast.Expr, known bindings) (values []string) {
	for _, e := range all {
		values = append(values, s.values(e, known)...)
	}
	return values
}

// valuesOfVariable takes the assignments in order, so that one such as `id += "_more"` builds on those before it.
func (s *source) valuesOfVariable(variable types.Object, known bindings) []string {
	values, isKnown := known[variable]
	if !isKnown {
		for _, e := range s.assigned[variable] {
			values = slices.Concat(values, s.values(e, known.with(variable, values)))
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(values)))
}

func (s *source) valuesOfCall(call *ast.CallExpr, known bindings) []string {
	callee := s.named(call.Fun)
	_, recursive := known[callee]
	switch f := s.functions[callee]; {
	case s.Types[call.Fun].IsType() || s.Types[call.Fun].IsBuiltin() && callee.Name() == "append":
		return s.valuesOfAll(call.Args, known)
	case f == nil || recursive || !s.has(call, idType) && !s.has(call, argType) && !s.has(call, "[]"+argType):
		return []string{unknown}
	case callee == s.packages["xobot/bot/internal/text"].Scope().Lookup("Part"):
		return s.values(call.Args[0], known)
	default:
		inside := known.with(callee, nil)
		for i, param := range slices.Collect(callee.(*types.Func).Signature().Params().Variables()) {
			if i < len(call.Args) {
				inside[param] = s.values(call.Args[i], known)
			}
		}
		return s.valuesOfAll(s.results(f), inside)
	}
}

// keyCheck holds the source to the English catalogue.
type keyCheck struct {
	t *testing.T
	*source
	entries map[string]string
	// ownWords has the codes that are given to a refusal together with its words, and so need no entry.
	ownWords map[ast.Expr]bool
	// reworded has the model's codes that a switch picks out, which need no entry either.
	reworded                  map[types.Object]bool
	keys, calls, unclearCalls int
}

func (c *keyCheck) fail(at token.Pos, format string, args ...any) {
	c.t.Errorf("%s: %s", c.positions.Position(at), fmt.Sprintf(format, args...))
}

// keysOf gives the keys that a text.ID or command.Code can stand for, of those that are known at least in part.
func (c *keyCheck) keysOf(e ast.Expr) (keys []string) {
	for _, key := range c.values(e, nil) {
		switch {
		case strings.Trim(key, unknown) == "":
		case c.has(e, codeType):
			keys = append(keys, "refusal."+key)
		default:
			keys = append(keys, key)
		}
	}
	return keys
}

func (c *keyCheck) matching(key string) (ids []string) {
	if _, found := c.entries[key]; found {
		return []string{key}
	}
	for id := range c.entries {
		if matches, _ := path.Match(key, id); matches {
			ids = append(ids, id)
		}
	}
	return slices.Sorted(slices.Values(ids))
}

func (c *keyCheck) visit(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.CallExpr:
		c.checkCall(node)
	case *ast.KeyValueExpr:
		if field := c.named(node.Key); field != nil && field.Name() == "Invalid" {
			c.ownWords[node.Value] = true
		}
	case *ast.AssignStmt:
		if node.Tok == token.ADD_ASSIGN && c.has(node.Lhs[0], idType) {
			c.checkKeys(node.Lhs[0])
			return false
		}
	case *ast.CaseClause:
		for _, e := range node.List {
			c.reworded[c.named(e)] = true
		}
	}
	e, isExpr := node.(ast.Expr)
	if !isExpr || !c.Types[e].IsValue() || !c.has(e, idType) && !c.has(e, codeType) {
		return true
	}
	if _, variable := c.named(e).(*types.Var); !variable && !c.ownWords[e] {
		c.checkKeys(e)
	}
	// The parts of a key are no keys, but a call may be given whole ones.
	call, isCall := e.(*ast.CallExpr)
	return isCall && !c.Types[call.Fun].IsType() && !c.ownWords[e]
}

func (c *keyCheck) checkKeys(e ast.Expr) {
	for _, key := range c.keysOf(e) {
		if c.keys++; len(c.matching(key)) == 0 {
			c.fail(e.Pos(), "the catalogue has no %q", key)
		}
	}
}

// checkCall looks at a call that takes a key and then any number of text.Args.
func (c *keyCheck) checkCall(call *ast.CallExpr) {
	signature, ok := c.TypeOf(call.Fun).(*types.Signature)
	key := slices.IndexFunc(call.Args, func(e ast.Expr) bool { return c.has(e, idType) || c.has(e, codeType) })
	if !ok || key < 0 {
		return
	}
	last := signature.Params().Len() - 1
	if callee := c.named(call.Fun); callee != nil && (callee.Name() == "RefuseWith" || callee.Name() == "IsRefusal") {
		c.ownWords[call.Args[key]] = true
	}
	if !signature.Variadic() || signature.Params().At(last).Type().String() != "[]"+argType {
		return
	}
	keys, given := c.keysOf(call.Args[key]), append(c.valuesOfAll(call.Args[last:], nil), c.addedBy(c.named(call.Fun))...)
	if len(keys) == 0 || slices.Contains(given, unknown) {
		c.unclearCalls++
		return
	}
	c.calls++
	for _, key := range keys {
		// Where a key is built, the arguments need suit only one of the entries that it might be.
		ids := c.matching(key)
		if len(ids) > 0 && !slices.ContainsFunc(ids, func(id string) bool { return c.missing(id, given) == "" }) {
			c.fail(call.Pos(), "%q needs %s, and is given %v", ids[0], c.missing(ids[0], given), given)
		}
	}
}

// addedBy gives the placeholders that a function fills itself, before it passes its arguments on.
func (c *keyCheck) addedBy(callee types.Object) (names []string) {
	if f := c.functions[callee]; f != nil {
		ast.Inspect(f, func(node ast.Node) bool {
			if call, ok := node.(*ast.CallExpr); ok && c.has(call, argType) {
				names = append(names, c.values(call, nil)...)
			}
			return true
		})
	}
	return names
}

func (c *keyCheck) missing(id string, given []string) string {
	for _, placeholder := range unfilled.FindAllString(c.entries[id], -1) {
		if !slices.Contains(given, strings.Trim(placeholder, "{}")) {
			return placeholder
		}
	}
	return ""
}

// declaredNames checks the constants of the rules and the model from which keys are built.
func (c *keyCheck) declaredNames() {
	prefixes := map[string]string{"xobot/game.Code": "refusal.", "xobot/game.Reason": "result."}
	for _, p := range c.packages {
		for _, name := range p.Scope().Names() {
			declared, ok := p.Scope().Lookup(name).(*types.Const)
			if !ok || prefixes[declared.Type().String()] == "" {
				continue
			}
			key := prefixes[declared.Type().String()] + constant.StringVal(declared.Val())
			if c.keys++; len(c.matching(key)) == 0 && (p.Path() == "xobot/game" || !c.reworded[declared]) {
				c.fail(declared.Pos(), "the catalogue has no %q", key)
			}
		}
	}
}
