// CCL, one statement at a time: the text is cut at its semicolons first, so that one mistake does
// not hide the next. Operators of one precedence form a list, not a recursion, so that a long chain
// costs no stack. Where two readings fit, the earlier alternative wins.
grammar Ccl;

options { caseInsensitive = true; }

@parser::members {
/** Whether the comma ahead ends a PER or BY list, because a source or a KEEP follows it. */
protected boolean commaEndsList() { return false; }
}

wholeStatement: statement EOF;
wholeQuery: query EOF;

statement
    : CREATE SCHEMA name (columns | INHERITS FROM? names columns?)                   # createSchema
    | CREATE kind=(INPUT | OUTPUT | LOCAL)? STREAM name schema?
      (ORDER BY timeColumn=name)? (SOURCE topic=STRING)? properties? (AS? query)?    # createStream
    | CREATE PUBLIC? MASTER? WINDOW name schema? (keeps | mirror)?
      (INSERT REMOVED ROWS? INTO removed=name)? properties?                          # createWindow
    | CREATE PARAMETER type (name | DOLLAR_NAME) ('=' expression)?                   # createParameter
    | variable                                                                       # createVariable
    | CREATE FUNCTION name '(' (column (',' column)*)? ')' RETURNS type
      block END FUNCTION                                                             # createFunction
    | routine                                                                        # createRoutine
    | IMPORT STRING                                                                  # importFile
    | INSERT INTO target VALUES row (',' row)* output?                               # insertValues
    | INSERT INTO target query                                                       # insert
    | INSERT (arm ','?)+ (ELSE target)? query                                        # insertWhen
    | ON trigger=aliased (WHEN when=expression)? action                              # on
    | ATTACH (INPUT | OUTPUT) ADAPTER adapter=name TYPE adapterType=name
      TO STREAM stream=name properties?                                              # attach
    | EXECUTE STATEMENT DATABASE service=STRING SQL_TEXT (ON ERROR CONTINUE)? query  # execute
    | PATTERN '(' name ')' prefixTerm (FROM source (',' source)*)? (WHERE expression)?
      (WITHIN sum)? (SELECT items)?                                                  # prefixPattern
    | query                                                                          # bareQuery
    ;

// Declarations

schema: SCHEMA? columns | SCHEMA name | SCHEMA STRING;
columns: '(' column (',' column)* ')';
column: name type origin?;
origin
    : PATH STRING
    | FROM part=KEY (PATH STRING)?
    | FROM part=HEADER STRING
    | FROM part=(TIMESTAMP | TOMBSTONE)
    ;
type: name ('(' INTEGER (',' INTEGER)? ')')?;
mirror: MIRROR (project=name '.')? master=name;
variable: CREATE VARIABLE type name ('=' expression)?;

properties: PROPERTIES property (','? property)*;
property: name+ '=' (words | sum);
words: (IN | OUT OF) ORDER | '(' name (',' name)+ ')';

block: (step ';')*;
step
    : variable                                                                       # declare
    | name '=' expression                                                            # assign
    | IF expression THEN block (ELSEIF expression THEN block)* (ELSE block)? END IF? # branch
    | WHILE expression DO block END WHILE?                                           # loop
    | (BREAK | CONTINUE)                                                             # jump
    | RETURN expression                                                              # exit
    ;

// Aggregates and table functions in SQL

routine
    : CREATE? WINDOW? AGGREGATE signature '{' localTable* labeled* '}'
    | CREATE? FUNCTION signature '{' localTable* sqlBlock '}'
    ;
signature
    : name '(' (parameters+=localColumn (',' parameters+=localColumn)*)? ')' ':'
      (result=type | '(' results+=localColumn (',' results+=localColumn)* ')')
    ;
localColumn: name type;
localTable: TABLE name '(' localColumn (',' localColumn)* ')' (localIndex | MEMORY)* (AS sqlRows)? ';';
localIndex: (BTREE | HASH) '(' names ')';
labeled: (labels+=(INITIALIZE | ITERATE | EXPIRE | TERMINATE) ':')+ '{' sqlBlock '}' ';'?;
sqlBlock: (sqlStep (';' sqlStep)* ';'?)?;
sqlStep
    : INSERT INTO target sqlRows                                                     # sqlInsert
    | UPDATE aliased SET assignments (WHERE expression)?                             # sqlUpdate
    | DELETE FROM aliased (WHERE expression)?                                        # sqlDelete
    | query                                                                          # sqlQuery
    ;
sqlRows: (VALUES | VALUE) row (',' row)* (WHERE expression)? | query;

// Statements that write

target: name ('(' names ')')?;
row: '(' expressions ')';
arm: WHEN expression THEN target;
aliased: name alias?;
action
    : DELETE FROM aliased (WHERE expression)?                                        # delete
    | UPDATE aliased SET assignments (WHERE expression)? (OTHERWISE INSERT items)?   # update
    | SET assignments                                                                # set
    ;
assignments: assignment (',' assignment)*;
assignment: (qualifier=name '.')? assigned=name '=' expression;

// Queries

query: (select | enclosed) union*;
union: UNION ALL? (select | enclosed);
enclosed: '(' query ')' orderBy? limit?;
select
    : SELECT DISTINCT? items (FROM source (sequence | joined* matching?))?
      slice? (WHERE where=expression)?
      (GROUP BY groupBy=expressions)? (HAVING having=expression)? orderBy? limit? output?
    ;
items: item (',' item)*;
item: (name '.')? star='*' (EXCEPT '(' names ')')? (SET '(' assignments ')')? | expression alias?;
alias: AS name | plainName;
source: (tableCall | name | database | '(' query ')') (alias keeps? | keeps alias?)?;
joined
    : (',' | CROSS JOIN) source
    | (INNER | side=(LEFT | RIGHT | FULL))? OUTER? JOIN source (ON expression)?
    ;
slice
    : WINDOW (TUMBLING '(' extent offset? ')' | SLIDING '(' extent ',' extent offset? ')' | SESSION '(' sum ')')
    ;
extent: sum ROWS?;
database: '(' DATABASE service=STRING schema SQL_TEXT (CACHE (cacheOption (','? cacheOption)*)?)? ')';
cacheOption: MAXIMUM (AGE | SIZE) sum | CLEAR ALL? ON name;
tableCall: TABLE '(' name '(' expressions? ')' ')';
orderBy: ORDER BY sortKey (',' sortKey)*;
sortKey: expression (ASC | DESC)? (NULLS (FIRST | LAST))?;
limit: LIMIT count=sum (OFFSET skipped=sum)? (PER expressions)?;

matching: MATCHING (ONCE ('(' names ')')?)? bracket (ON expression)?;
bracket: '[' sum ':' inOrder ']';
inOrder: anyOf (',' anyOf)*;
anyOf: allOf ('||' allOf)*;
allOf: patternTerm ('&&' patternTerm)*;
patternTerm: not='!'? (name | '(' inOrder ')' | bracket);
prefixTerm: (name | AND | OR | NOT) '(' prefixTerm (',' prefixTerm)* ')' | name;
sequence: AS '(' runVariable (',' runVariable)* ')' (PARTITION BY expressions)? (WITHIN sum)?;
runVariable: star='*'? name;

keeps: keep (','? keep)*;
keep: KEEP policy ((PER keys)+ | UNGROUPED)?;
policy
    : LAST ROWS?
    | ALL ROWS?
    | FOR sum
    | UNTIL times
    | ranking
    | EVERY sum (ROWS | buckets | offset)?
    | sum (ROWS | buckets | ranking)?
    ;
ranking: (LARGEST | SMALLEST) DISTINCT? ROWS? BY keys;
buckets: BUCKETS BY keys;
keys: expression ({!commaEndsList()}? ',' expression)*;
offset: (OFFSET BY | STARTING AT) sum;
times: '(' sum (',' sum)* ')' | sum;

output: OUTPUT outputRule (PER expressions | UNGROUPED)?;
outputRule
    : ALL? EVERY sum (ROWS | offset)?
    | AT STARTUP
    | ALL? AT times
    | AFTER sum ROWS?
    | FIRST WITHIN sum ROWS?
    | ON (ARRIVAL | CHANGE)
    ;

// Expressions, from the lowest precedence to the highest

expressions: expression (',' expression)*;
expression: conjunction (operators+=(OR | XOR) conjunction)*;
conjunction: negation (operators+=AND negation)*;
negation: operators+=NOT* sum test*;
test
    : operator=('=' | '<>' | '!=' | '<' | '<=' | '>' | '>=') sum
    | NOT? operator=LIKE sum (ESCAPE sum)?
    | NOT? operator=REGEXP_LIKE sum
    | NOT? operator=BETWEEN sum AND sum
    | NOT? operator=IN '(' (select union* | expressions) ')'
    | operator=IS NOT? NULL
    ;
sum: product (operators+=('+' | '-' | '||') product)*;
product: power (operators+=('*' | '/' | '%' | MOD) power)*;
power: signed (operators+='^' signed)*;
signed: operators+=('+' | '-')* primary;
primary
    : (amount UNIT)+                                                                 # duration
    | (INTEGER | LONG | FLOAT | STRING | TRUE | FALSE | NULL)                        # literal
    | TIMESTAMP STRING                                                               # timestamp
    | INTERVAL (STRING UNIT? | (amount UNIT)+)                                       # interval
    | DOLLAR_NAME                                                                    # parameter
    | '?'                                                                            # mark
    | choice                                                                         # conditional
    | EXISTS '(' select union* ')'                                                   # exists
    | name '(' ')' '.' name                                                          # calledColumn
    | name '(' (star='*' | DISTINCT? expressions (AS type)?)? ')'
      (FILTER '(' WHERE filter=expression ')')? over? ('->' picked=name)?            # call
    | name '(' '*' expression ')'                                                    # runAggregate
    | ((FIRST | LAST) '(' name ')' | name '.' name) ('.' name)+                      # runRow
    | name '[' expression ']' '.' name                                               # indexed
    | name ('.' name)?                                                               # columnName
    | '(' select union* ')'                                                          # subquery
    | '(' expression ')'                                                             # parenthesized
    ;
over
    : OVER '(' (PARTITION BY expressions)? (ORDER BY expression ASC?)?
      ((ROWS | RANGE) (BETWEEN preceding AND CURRENT ROWS | preceding))? (SLIDE sum)? ')'
    ;
preceding: (UNLIMITED | UNBOUNDED | sum) PRECEDING;
amount: INTEGER | LONG | FLOAT | DOLLAR_NAME;
choice
    : CASE operand=expression? (WHEN conditions+=expression THEN results+=expression)+
      (ELSE otherwise=expression)? END
    | IF conditions+=expression THEN results+=expression
      (ELSEIF conditions+=expression THEN results+=expression)* (ELSE otherwise=expression)? END IF?
    ;

// Names. A keyword that is in neither list below is reserved.

names: name (',' name)*;
name: plainName | clauseWord;

// What may be an alias without AS.
plainName
    : IDENTIFIER | QUOTED_NAME
    | CURRENT | OVER | PRECEDING | RANGE | SLIDE | UNBOUNDED | UNLIMITED
    | HEADER | KEY | PATH | TOMBSTONE
    | AGGREGATE | BTREE | EXISTS | EXPIRE | HASH | INITIALIZE
    | ITERATE | MEMORY | TABLE | TERMINATE | VALUE
    | ADAPTER | AGE | ATTACH | CACHE | CLEAR | DATABASE | ERROR
    | EXECUTE | MAXIMUM | SIZE | STATEMENT | TO | TYPE
    | AFTER | ALL | ARRIVAL | ASC | AT | BREAK | BUCKETS | CHANGE | CONTINUE | DESC | DO
    | ELSEIF | END | ESCAPE | EVERY | EXCEPT | FILTER | FIRST | FOR | FUNCTION | IMPORT | INHERITS
    | INPUT | INTERVAL | LARGEST | LAST | LOCAL | MASTER | MIRROR | MOD | NULLS | OF | OUT
    | PARAMETER | PROPERTIES | PUBLIC | REMOVED | RETURN | RETURNS | ROWS | SCHEMA | SMALLEST
    | SESSION | SLIDING
    | SOURCE | STARTING | STARTUP | STREAM | TIMESTAMP | TUMBLING | UNIT | UNTIL | VALUES
    | VARIABLE | WHILE | WITHIN | ONCE | PATTERN
    ;

clauseWord
    : BETWEEN | BY | CREATE | CROSS | DELETE | FULL | GROUP | HAVING | IN | INNER | INSERT
    | INTO | IS | JOIN | KEEP | LEFT | LIKE | LIMIT | OFFSET | ON | ORDER | OTHERWISE | OUTER
    | OUTPUT | PER | REGEXP_LIKE | RIGHT | SET | UNGROUPED | UNION | UPDATE | WINDOW | XOR
    | MATCHING | PARTITION
    ;

ADAPTER: 'ADAPTER';
AFTER: 'AFTER';
AGE: 'AGE';
AGGREGATE: 'AGGREGATE';
ALL: 'ALL';
AND: 'AND';
ARRIVAL: 'ARRIVAL';
AS: 'AS';
ASC: 'ASC';
AT: 'AT';
ATTACH: 'ATTACH';
BETWEEN: 'BETWEEN';
BREAK: 'BREAK';
BTREE: 'BTREE';
BUCKETS: 'BUCKET' 'S'?;
BY: 'BY';
CACHE: 'CACHE';
CASE: 'CASE';
CHANGE: 'CHANGE';
CLEAR: 'CLEAR';
CONTINUE: 'CONTINUE';
CREATE: 'CREATE';
CROSS: 'CROSS';
CURRENT: 'CURRENT';
DATABASE: 'DATABASE';
DELETE: 'DELETE';
DESC: 'DESC';
DISTINCT: 'DISTINCT';
DO: 'DO';
ELSE: 'ELSE';
ELSEIF: 'ELSEIF';
END: 'END';
ERROR: 'ERROR';
ESCAPE: 'ESCAPE';
EVERY: 'EVERY';
EXCEPT: 'EXCEPT';
EXECUTE: 'EXECUTE';
EXISTS: 'EXISTS';
EXPIRE: 'EXPIRE';
FALSE: 'FALSE';
FILTER: 'FILTER';
FIRST: 'FIRST';
FOR: 'FOR';
FROM: 'FROM';
FULL: 'FULL';
FUNCTION: 'FUNCTION';
GROUP: 'GROUP';
HASH: 'HASH';
HAVING: 'HAVING';
HEADER: 'HEADER';
IF: 'IF';
IMPORT: 'IMPORT';
IN: 'IN';
INHERITS: 'INHERITS';
INITIALIZE: 'INITIALIZE';
INNER: 'INNER';
INPUT: 'INPUT';
INSERT: 'INSERT';
INTERVAL: 'INTERVAL';
INTO: 'INTO';
IS: 'IS';
ITERATE: 'ITERATE';
JOIN: 'JOIN';
KEEP: 'KEEP';
KEY: 'KEY';
LARGEST: 'LARGEST';
LAST: 'LAST';
LEFT: 'LEFT';
LIKE: 'LIKE';
LIMIT: 'LIMIT';
LOCAL: 'LOCAL';
MASTER: 'MASTER';
MAXIMUM: 'MAXIMUM';
MATCHING: 'MATCHING';
MEMORY: 'MEMORY';
MIRROR: 'MIRROR';
MOD: 'MOD';
NOT: 'NOT';
NULL: 'NULL';
NULLS: 'NULLS';
OF: 'OF';
OFFSET: 'OFFSET';
ON: 'ON';
ONCE: 'ONCE';
OR: 'OR';
ORDER: 'ORDER';
OTHERWISE: 'OTHERWISE';
OUT: 'OUT';
OUTER: 'OUTER';
OUTPUT: 'OUTPUT';
OVER: 'OVER';
PARAMETER: 'PARAMETER';
PATH: 'PATH';
PARTITION: 'PARTITION';
PATTERN: 'PATTERN';
PER: 'PER';
PRECEDING: 'PRECEDING';
PROPERTIES: 'PROPERTIES';
PUBLIC: 'PUBLIC';
RANGE: 'RANGE';
REGEXP_LIKE: 'REGEXP_LIKE';
REMOVED: 'REMOVED';
RETURN: 'RETURN';
RETURNS: 'RETURNS';
RIGHT: 'RIGHT';
ROWS: 'ROW' 'S'?;
SCHEMA: 'SCHEMA';
SELECT: 'SELECT';
SESSION: 'SESSION';
SET: 'SET';
SLIDE: 'SLIDE';
SLIDING: 'SLIDING';
SIZE: 'SIZE';
SMALLEST: 'SMALLEST';
SOURCE: 'SOURCE';
STARTING: 'STARTING';
STARTUP: 'STARTUP';
STATEMENT: 'STATEMENT';
STREAM: 'STREAM';
TABLE: 'TABLE';
TERMINATE: 'TERMINATE';
THEN: 'THEN';
TIMESTAMP: 'TIMESTAMP';
TO: 'TO';
TOMBSTONE: 'TOMBSTONE';
TRUE: 'TRUE';
TUMBLING: 'TUMBLING';
TYPE: 'TYPE';
UNBOUNDED: 'UNBOUNDED';
UNGROUPED: 'UNGROUPED';
UNION: 'UNION';
UNIT: (('MICRO' | 'MILLI')? ('SECOND' | 'SEC') | 'MINUTE' | 'MIN' | 'HOUR' | 'DAY') 'S'?;
UNLIMITED: 'UNLIMITED';
UNTIL: 'UNTIL';
UPDATE: 'UPDATE';
VALUE: 'VALUE';
VALUES: 'VALUES';
VARIABLE: 'VARIABLE';
WHEN: 'WHEN';
WHERE: 'WHERE';
WHILE: 'WHILE';
WINDOW: 'WINDOW';
WITHIN: 'WITHIN';
XOR: 'XOR';

OPEN: '(';
CLOSE: ')';
OPEN_BRACKET: '[';
CLOSE_BRACKET: ']';
OPEN_BRACE: '{';
CLOSE_BRACE: '}';
COMMA: ',';
DOT: '.';
SEMICOLON: ';';
COLON: ':';
MARK: '?';
BARS: '||';
ARROW: '->';

INTEGER: DIGITS;
LONG: DIGITS 'L';
FLOAT: (DIGITS '.' DIGITS? | '.' DIGITS) EXPONENT? | DIGITS EXPONENT;
STRING: '\'' (~'\'' | '\'\'')* '\'' | '"' (~'"' | '""')* '"';
IDENTIFIER: WORD;
QUOTED_NAME: '`' (~[`\n] | '``')+ '`';
DOLLAR_NAME: '$' WORD;
SQL_TEXT: '[[' (~']' | ']' ~']')* ']]' ']'*;

LINE_COMMENT: ('--' | '//') ~'\n'* -> skip;
BLOCK_COMMENT: '/*' COMMENT_TEXT '*'+ '/' -> skip;
SPACE: [ \t\n\f\u00A0\uFEFF]+ -> skip;

// No rule of the parser takes these two, so the lexer itself never fails.
UNCLOSED_COMMENT: '/*' COMMENT_TEXT '*'* EOF;
STRAY: .;

fragment DIGITS: [0-9]+;
fragment EXPONENT: 'E' [+-]? DIGITS;
fragment COMMENT_TEXT: (~'*' | '*'+ ~[*/])*;
fragment WORD options { caseInsensitive = false; }: [\p{L}_] [\p{L}\p{M}\p{N}_]*;
