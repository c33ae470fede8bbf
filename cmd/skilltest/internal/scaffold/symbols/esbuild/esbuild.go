// Package esbuild opens esbuild's JavaScript and TypeScript parser, which
// esbuild keeps in internal packages. Go lets only paths under esbuild's own
// import those, so this folder is a module with such a path, and the root
// go.mod points to it. Those packages may change with any release of esbuild.
package esbuild

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/internal/ast"
	"github.com/evanw/esbuild/internal/config"
	"github.com/evanw/esbuild/internal/js_ast"
	"github.com/evanw/esbuild/internal/js_parser"
	"github.com/evanw/esbuild/internal/logger"
)

// The parts of the syntax tree that declare or export something.
type (
	AST      = js_ast.AST
	Ref      = ast.Ref
	Stmt     = js_ast.Stmt
	Expr     = js_ast.Expr
	Arg      = js_ast.Arg
	Fn       = js_ast.Fn
	Class    = js_ast.Class
	Property = js_ast.Property

	BArray      = js_ast.BArray
	BIdentifier = js_ast.BIdentifier
	BObject     = js_ast.BObject

	EAnnotation = js_ast.EAnnotation
	EArray      = js_ast.EArray
	EArrow      = js_ast.EArrow
	EBinary     = js_ast.EBinary
	EBoolean    = js_ast.EBoolean
	ECall       = js_ast.ECall
	EClass      = js_ast.EClass
	EDot        = js_ast.EDot
	EFunction   = js_ast.EFunction
	EIdentifier = js_ast.EIdentifier
	EIf         = js_ast.EIf
	EIndex      = js_ast.EIndex
	ENew        = js_ast.ENew
	ENumber     = js_ast.ENumber
	EObject     = js_ast.EObject
	EString     = js_ast.EString
	EUnary      = js_ast.EUnary

	SBlock         = js_ast.SBlock
	SClass         = js_ast.SClass
	SExportDefault = js_ast.SExportDefault
	SExpr          = js_ast.SExpr
	SFunction      = js_ast.SFunction
	SIf            = js_ast.SIf
	SLocal         = js_ast.SLocal
	SReturn        = js_ast.SReturn
	STry           = js_ast.STry
)

// Operators, and kinds and flags of properties.
const (
	Assign     = js_ast.BinOpAssign
	Comma      = js_ast.BinOpComma
	LogicalAnd = js_ast.BinOpLogicalAnd
	LogicalOr  = js_ast.BinOpLogicalOr

	Getter = js_ast.PropertyGetter
	Setter = js_ast.PropertySetter
	Spread = js_ast.PropertySpread
	Static = js_ast.PropertyIsStatic
)

// SyntaxError is the first fault that the parser met.
type SyntaxError struct {
	Line    int
	Message string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Message) }

// Parse parses a file in the dialect that its extension names. Types are
// checked as syntax and left out of the tree.
func Parse(name, text string) (*AST, *SyntaxError) {
	tree, err := parse(name, text, config.False)
	if err != nil && strings.Contains(err.Message, "ecorators") {
		return parse(name, text, config.True)
	}
	return tree, err
}

func parse(name, text string, experimentalDecorators config.MaybeBool) (*AST, *SyntaxError) {
	extension := strings.ToLower(filepath.Ext(name))
	defines := config.ProcessDefines(nil)
	options := config.Options{
		Defines: &defines,
		JSX:     config.JSXOptions{Parse: !strings.HasSuffix(extension, "ts"), Preserve: true},
		TS: config.TSOptions{
			Parse:  strings.Contains(extension, "ts"),
			Config: config.TSConfig{ExperimentalDecorators: experimentalDecorators},
		},
	}
	log := logger.NewDeferLog(logger.DeferLogNoVerboseOrDebug, nil)
	tree, parsed := js_parser.Parse(log, logger.Source{Contents: text, IdentifierName: "module"}, js_parser.OptionsFromConfig(&options))
	for _, message := range log.Done() {
		if message.Kind == logger.Error && message.Data.Location != nil {
			return nil, &SyntaxError{message.Data.Location.Line, message.Data.Text}
		}
	}
	if !parsed {
		return nil, &SyntaxError{1, "the file cannot be parsed"}
	}
	return &tree, nil
}
