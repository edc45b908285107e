// The character classes and the operator table of the language.
#include "syntax/characters.h"

#include <utf8proc.h>

typedef struct {
    int32_t first, last;
} code_range_t;

// Mathematical symbols that count as letters.
static const code_range_t letter_like[] = {
    {0x207a, 0x207e}, {0x208a, 0x208e},   {0x2118, 0x2118}, {0x2140, 0x2144}, {0x2200, 0x2200},
    {0x2202, 0x2207}, {0x220e, 0x2211},   {0x221e, 0x2222}, {0x222b, 0x2233}, {0x223f, 0x223f},
    {0x22a4, 0x22a5}, {0x22be, 0x22c3},   {0x25f8, 0x25ff}, {0x266f, 0x266f}, {0x27c0, 0x27c1},
    {0x27d8, 0x27d9}, {0x299b, 0x29b4},   {0x2a00, 0x2a06}, {0x2a09, 0x2a16}, {0x2a1b, 0x2a1c},
    {0x309b, 0x309c}, {0x1d6c1, 0x1d7e1},
};

// Other symbols that do not: operators, arrows and replacement characters.
static const code_range_t not_letter_like[] = {
    {0xa6, 0xa6}, {0x2190, 0x21ff}, {0x233f, 0x233f}, {0xfffc, 0xfffd}};

static const code_range_t primes[] = {{0x2032, 0x2037}, {0x2057, 0x2057}};

static const code_range_t scripts[] = {
    {0xb2, 0xb3},     {0xb9, 0xb9},     {0x2b0, 0x2b0},   {0x2b2, 0x2b3},   {0x2b7, 0x2b8},
    {0x2e1, 0x2e3},   {0x1d2c, 0x1d2c}, {0x1d2e, 0x1d2e}, {0x1d30, 0x1d31}, {0x1d33, 0x1d3a},
    {0x1d3c, 0x1d3c}, {0x1d3e, 0x1d43}, {0x1d47, 0x1d49}, {0x1d4d, 0x1d4d}, {0x1d4f, 0x1d50},
    {0x1d52, 0x1d52}, {0x1d56, 0x1d58}, {0x1d5b, 0x1d5b}, {0x1d5d, 0x1d6a}, {0x1d9c, 0x1d9c},
    {0x1da0, 0x1da0}, {0x1da5, 0x1da6}, {0x1dab, 0x1dab}, {0x1db0, 0x1db0}, {0x1db8, 0x1db8},
    {0x1dbb, 0x1dbb}, {0x1dbf, 0x1dbf}, {0x2070, 0x2071}, {0x2074, 0x208e}, {0x2090, 0x2093},
    {0x2095, 0x209c}, {0x2c7c, 0x2c7d}, {0xa71b, 0xa71d},
};

static bool in_ranges(int32_t code, const code_range_t *ranges, size_t count)
{
    for (size_t i = 0; i < count && ranges[i].first <= code; i++) {
        if (code <= ranges[i].last)
            return true;
    }
    return false;
}
#define IN_RANGES(code, ranges) in_ranges(code, ranges, COUNT_OF(ranges))

size_t syntax_decode(const char *text, const char *end, int32_t *code)
{
    utf8proc_ssize_t length = utf8proc_iterate((const uint8_t *)text, end - text, code);
    if (length > 0)
        return (size_t)length;
    *code = -1;
    return 1;
}

bool syntax_starts_identifier(int32_t code)
{
    if (code < 0x80)
        return (code >= 'a' && code <= 'z') || (code >= 'A' && code <= 'Z') || code == '_';
    switch (utf8proc_category(code)) {
    case UTF8PROC_CATEGORY_LU:
    case UTF8PROC_CATEGORY_LL:
    case UTF8PROC_CATEGORY_LT:
    case UTF8PROC_CATEGORY_LM:
    case UTF8PROC_CATEGORY_LO:
    case UTF8PROC_CATEGORY_NL:
    case UTF8PROC_CATEGORY_SC: return true;
    case UTF8PROC_CATEGORY_SO: return !IN_RANGES(code, not_letter_like);
    default: return IN_RANGES(code, letter_like);
    }
}

static bool is_mark(int32_t code)
{
    utf8proc_category_t category = utf8proc_category(code);
    return category >= UTF8PROC_CATEGORY_MN && category <= UTF8PROC_CATEGORY_ME;
}

bool syntax_continues_identifier(int32_t code)
{
    if (syntax_starts_identifier(code))
        return true;
    if (code < 0x80)
        return (code >= '0' && code <= '9') || code == '!';
    utf8proc_category_t category = utf8proc_category(code);
    return is_mark(code) || category == UTF8PROC_CATEGORY_ND || category == UTF8PROC_CATEGORY_NO ||
           category == UTF8PROC_CATEGORY_PC || category == UTF8PROC_CATEGORY_SK ||
           IN_RANGES(code, primes);
}

bool syntax_is_operator_suffix(int32_t code)
{
    return code >= 0x80 && (is_mark(code) || IN_RANGES(code, primes) || IN_RANGES(code, scripts));
}

bool syntax_is_space(int32_t code)
{
    if (code < 0x80)
        return code == ' ' || code == '\t' || code == '\r' || code == '\v' || code == '\f';
    return code == 0x85 || code == 0xfeff || utf8proc_category(code) == UTF8PROC_CATEGORY_ZS;
}

enum {
    UNARY = OPERATOR_UNARY,
    FIXED = OPERATOR_NO_DOT | OPERATOR_NO_SUFFIX,
    SYNTAX = OPERATOR_SYNTACTIC | OPERATOR_OWN_HEAD | OPERATOR_NO_SUFFIX,
    SUBTYPE = OPERATOR_UNARY | OPERATOR_OWN_HEAD | OPERATOR_NO_SUFFIX,
};

typedef struct {
    const char *spelling;
    uint8_t precedence, flags;
} operator_row_t;

#define ROW(spelling, precedence, flags)         \
    {                                            \
        spelling, PRECEDENCE_##precedence, flags \
    }
#define UPDATE(spelling) ROW(spelling, ASSIGNMENT, SYNTAX)
#define ROWS(...) ((const operator_row_t[]){__VA_ARGS__, {NULL, 0, 0}})

// By first byte, and longest first.
static const operator_row_t *const ascii_operators[128] = {
    ['='] =
        ROWS(ROW("===", COMPARISON, 0), ROW("==", COMPARISON, 0), ROW("=>", PAIR, 0), UPDATE("=")),
    ['!'] = ROWS(ROW("!==", COMPARISON, 0), ROW("!=", COMPARISON, 0),
                 ROW("!", NONE, UNARY | OPERATOR_NO_SUFFIX)),
    ['<'] = ROWS(ROW("<-->", ARROW, 0), ROW("<--", ARROW, 0), UPDATE("<<="), ROW("<<", SHIFT, 0),
                 ROW("<=", COMPARISON, 0), ROW("<:", COMPARISON, SUBTYPE), ROW("<|", PIPE_LEFT, 0),
                 ROW("<", COMPARISON, 0)),
    ['>'] = ROWS(UPDATE(">>>="), ROW(">>>", SHIFT, 0), UPDATE(">>="), ROW(">>", SHIFT, 0),
                 ROW(">=", COMPARISON, 0), ROW(">:", COMPARISON, SUBTYPE), ROW(">", COMPARISON, 0)),
    ['+'] = ROWS(UPDATE("+="), ROW("++", PLUS, 0), ROW("+", PLUS, UNARY)),
    ['-'] = ROWS(ROW("-->", ARROW, OPERATOR_OWN_HEAD), ROW("--", NONE, OPERATOR_INVALID),
                 ROW("->", NONE, SYNTAX | FIXED), UPDATE("-="), ROW("-", PLUS, UNARY)),
    ['*'] = ROWS(ROW("**", NONE, OPERATOR_INVALID), UPDATE("*="), ROW("*", TIMES, 0)),
    ['/'] = ROWS(UPDATE("//="), ROW("//", RATIONAL, 0), UPDATE("/="), ROW("/", TIMES, 0)),
    ['\\'] = ROWS(UPDATE("\\="), ROW("\\", TIMES, 0)),
    ['%'] = ROWS(UPDATE("%="), ROW("%", TIMES, 0)),
    ['^'] = ROWS(UPDATE("^="), ROW("^", POWER, 0)),
    ['&'] = ROWS(ROW("&&", AND, SYNTAX), UPDATE("&="), ROW("&", TIMES, OPERATOR_PREFIX)),
    ['|'] = ROWS(ROW("||", OR, SYNTAX), ROW("|>", PIPE_RIGHT, 0), UPDATE("|="), ROW("|", PLUS, 0)),
    ['~'] = ROWS(ROW("~", ASSIGNMENT, UNARY | OPERATOR_NO_SUFFIX)),
    ['$'] = ROWS(ROW("$=", ASSIGNMENT, SYNTAX | FIXED), ROW("$", PLUS, OPERATOR_PREFIX | FIXED)),
    [':'] = ROWS(ROW("::", DECLARATION, SYNTAX | FIXED | OPERATOR_PREFIX),
                 ROW(":=", ASSIGNMENT, SYNTAX | FIXED), ROW(":", RANGE, FIXED)),
    ['?'] = ROWS(ROW("?", CONDITIONAL, SYNTAX | FIXED)),
    ['.'] = ROWS(ROW("...", NONE, SYNTAX | FIXED), ROW("..", RANGE, FIXED),
                 ROW(".", DOT, SYNTAX | FIXED)),
};

// Here each character of a spelling is one operator, and the first row that has it applies.
static const operator_row_t *const unicode_operators = ROWS(
    ROW("¬√∛∜", NONE, UNARY | OPERATOR_NO_SUFFIX), ROW("±∓−", PLUS, UNARY), ROW("⋆", TIMES, UNARY),
    ROW("·×÷·⅋∗∘∙∤∧∩≀⊍⊓⊗⊘⊙⊚⊛⊠⊡⊼⋄⋅⋇⋉⋊⋋⋌⋏⋒⌿▷⟑⟕⟖⟗⦸⦼⦾⦿⧶⧷⨇⨝⨟⨰⨱⨲⨳⨴⨵⨶⨷⨸⨻⨼⨽⩀⩃"
        "⩄⩋⩍⩎⩑⩓⩕⩘⩚⩜⩞⩟⩠⫛",
        TIMES, 0),
    ROW("¦∔∨∪∸≏⊎⊔⊕⊖⊞⊟⊻⊽⋎⋓⟇⧺⧻⨈⨢⨣⨤⨥⨦⨧⨨⨩⨪⨫⨬⨭⨮⨹⨺⩁⩂⩅⩊⩌⩏⩐⩒⩔⩖⩗⩛⩝⩡⩢⩣", PLUS, 0),
    ROW("∈∉∊∋∌∍∝∥∦∷∺∻∽∾≁≂≃≄≅≆≇≈≉≊≋≌≍≎≐≑≒≓≖≗≘≙≚≛≜≝≞≟≠≡≢≣≤≥≦≧≨≩≪≫≬≭≮≯≰≱"
        "≲≳≴≵≶≷≸≹≺≻≼≽≾≿⊀⊁⊂⊃⊄⊅⊆⊇⊈⊉⊊⊋⊏⊐⊑⊒⊜⊢⊣⊩⊬⊮⊰⊱⊲⊳⊴⊵⊶⊷⋍⋐⋑⋕⋖⋗⋘⋙⋚⋛⋜⋝⋞⋟⋠⋡"
        "⋢⋣⋤⋥⋦⋧⋨⋩⋪⋫⋬⋭⋲⋳⋴⋵⋶⋷⋸⋹⋺⋻⋼⋽⋾⋿⟂⟈⟉⟒⦷⧀⧁⧡⧣⧤⧥⩦⩧⩪⩫⩬⩭⩮⩯⩰⩱⩲⩳⩵⩶⩷⩸⩹⩺⩻⩼⩽⩾⩿"
        "⪀⪁⪂⪃⪄⪅⪆⪇⪈⪉⪊⪋⪌⪍⪎⪏⪐⪑⪒⪓⪔⪕⪖⪗⪘⪙⪚⪛⪜⪝⪞⪟⪠⪡⪢⪣⪤⪥⪦⪧⪨⪩⪪⪫⪬⪭⪮⪯⪰⪱⪲⪳⪴⪵⪶⪷⪸⪹⪺⪻"
        "⪼⪽⪾⪿⫀⫁⫂⫃⫄⫅⫆⫇⫈⫉⫊⫋⫌⫍⫎⫏⫐⫑⫒⫓⫔⫕⫖⫗⫘⫙⫪⫫⫷⫸⫹⫺",
        COMPARISON, 0),
    ROW("←→↔↚↛↜↝↞↠↢↣↤↦↩↪↫↬↮↶↷↺↻↼↽⇀⇁⇄⇆⇇⇉⇋⇌⇍⇎⇏⇐⇒⇔⇚⇛⇜⇝⇠⇢⇴⇶⇷⇸⇹⇺⇻⇼⇽⇾⇿⟵⟶⟷⟹⟺"
        "⟻⟼⟽⟾⟿⤀⤁⤂⤃⤄⤅⤆⤇⤌⤍⤎⤏⤐⤑⤔⤕⤖⤗⤘⤝⤞⤟⤠⥄⥅⥆⥇⥈⥊⥋⥎⥐⥒⥓⥖⥗⥚⥛⥞⥟⥢⥤⥦⥧⥨⥩⥪⥫⥬⥭⥰⥷⥺⧴⬰"
        "⬱⬲⬳⬴⬵⬶⬷⬸⬹⬺⬻⬼⬽⬾⬿⭀⭁⭂⭃⭄⭇⭈⭉⭊⭋⭌￩￫🢲",
        ARROW, 0),
    ROW("↑↓⇵⟰⟱⤈⤉⤊⤋⤒⤓⥉⥌⥍⥏⥑⥔⥕⥘⥙⥜⥝⥠⥡⥣⥥⥮⥯￪￬", POWER, 0), ROW("…⁝⋮⋯⋰⋱", RANGE, 0),
    ROW("≔≕⩴", ASSIGNMENT, OPERATOR_OWN_HEAD));

static operator_t match_ascii(const char *text, const char *end)
{
    for (const operator_row_t *row = ascii_operators[(int)*text]; row && row->spelling; row++) {
        uint32_t length = 1;
        while (row->spelling[length] && text + length < end &&
               text[length] == row->spelling[length])
            length++;
        if (!row->spelling[length])
            return (operator_t){length, row->precedence, row->flags};
    }
    return (operator_t){0};
}

static operator_t match_unicode(const char *text, const char *end)
{
    int32_t code;
    uint32_t length = (uint32_t)syntax_decode(text, end, &code);
    if (code < 0)
        return (operator_t){0};
    bool updates = code == U'÷' || code == U'⊻' || code == U'−';
    if (updates && text + length < end && text[length] == '=')
        return (operator_t){length + 1, PRECEDENCE_ASSIGNMENT, SYNTAX};
    for (const operator_row_t *row = unicode_operators; row->spelling; row++) {
        if (memmem(row->spelling, strlen(row->spelling), text, length))
            return (operator_t){length, row->precedence, row->flags};
    }
    return (operator_t){0};
}

static operator_t match_plain(const char *text, const char *end)
{
    if (text >= end)
        return (operator_t){0};
    operator_t found = (uint8_t)*text < 0x80 ? match_ascii(text, end) : match_unicode(text, end);
    if (!found.length || (found.flags & OPERATOR_NO_SUFFIX))
        return found;
    while (text + found.length < end && (uint8_t)text[found.length] >= 0x80) {
        int32_t code;
        size_t length = syntax_decode(text + found.length, end, &code);
        if (!syntax_is_operator_suffix(code))
            break;
        found.length += (uint32_t)length;
        found.flags &= (uint8_t) ~(OPERATOR_UNARY | OPERATOR_OWN_HEAD | OPERATOR_PREFIX);
    }
    return found;
}

operator_t syntax_match_operator(const char *text, const char *end)
{
    if (text < end && *text == '.') {
        operator_t dotted = match_plain(text + 1, end);
        if (dotted.length && !(dotted.flags & OPERATOR_NO_DOT)) {
            dotted.length++;
            dotted.flags = (uint8_t)((dotted.flags | OPERATOR_DOTTED) & ~OPERATOR_PREFIX);
            if (!(dotted.flags & OPERATOR_SYNTACTIC))
                dotted.flags &= (uint8_t)~OPERATOR_OWN_HEAD;
            return dotted;
        }
    }
    return match_plain(text, end);
}

int syntax_classify_operator(const char *name)
{
    size_t length = strlen(name);
    operator_t found = syntax_match_operator(name, name + length);
    if (length == 0 || found.length != length || (found.flags & OPERATOR_INVALID))
        return -1;
    return found.precedence + 256 * found.flags;
}
