package expr

import (
	"cmp"
	"strings"

	"github.com/expr-lang/expr/ast"
	"github.com/expr-lang/expr/file"
	"github.com/expr-lang/expr/parser"
	"github.com/expr-lang/expr/parser/lexer"
)

// parseKeywordCalls parses an expression that calls a game's function whose name is one of the parser's keywords, as in
// contains('herb'). It blanks each such name with as many underscores, so that positions hold, and puts it back in the
// syntax tree. If there is no such call, it returns the error of the first attempt.
func (env *Env) parseKeywordCalls(text string, firstError error) (ast.Node, error) {
	tokens, err := lexer.Lex(file.NewSource(text))
	if err != nil {
		return nil, firstError
	}
	letters, names, afterOperand := []rune(text), keywordCalls{}, false
	for i, token := range tokens {
		isCalled := i+1 < len(tokens) && tokens[i+1].Is(lexer.Bracket, "(")
		if isCalled && !afterOperand && token.Is(lexer.Operator) && env.Program.Functions.Find(token.Value) != nil {
			names[token.From] = token.Value
			copy(letters[token.From:], []rune(strings.Repeat("_", len(token.Value))))
		}
		if !token.Is(lexer.Operator, "not") { // in `a not in (b)`, `in` still follows an operand
			afterOperand = !token.Is(lexer.Operator) && !token.Is(lexer.Bracket, "(", "[", "{")
		}
	}
	if len(names) == 0 {
		return nil, firstError
	}
	tree, err := parser.ParseWithConfig(string(letters), env.parserConfig)
	if err != nil {
		return nil, err
	}
	ast.Walk(&tree.Node, names)
	return tree.Node, nil
}

// keywordCalls holds the names that were blanked, by their offsets.
type keywordCalls map[int]string

// Visit implements ast.Visitor.
func (names keywordCalls) Visit(node *ast.Node) {
	if identifier, ok := (*node).(*ast.IdentifierNode); ok {
		identifier.Value = cmp.Or(names[identifier.Location().From], identifier.Value)
	}
}
