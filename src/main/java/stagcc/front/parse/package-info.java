/**
 * Tokens in, one parse tree for each external declaration out. The parser is generated from {@code
 * grammar/CParser.g4}; this package feeds it, tells it which names are types, and turns its
 * failures into messages. Start at {@link stagcc.front.parse.DeclarationParser}.
 */
package stagcc.front.parse;
