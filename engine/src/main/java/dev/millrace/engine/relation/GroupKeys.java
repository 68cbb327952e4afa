package dev.millrace.engine.relation;

import dev.millrace.engine.expression.ExpressionCompiler;
import dev.millrace.engine.expression.KeyMaker;
import dev.millrace.engine.expression.Scope;
import dev.millrace.model.Row;
import dev.millrace.model.Type;
import dev.millrace.model.expression.Expression;
import dev.millrace.model.expression.Expressions;
import dev.millrace.state.bytes.ByteReader;
import dev.millrace.state.bytes.ByteWriter;
import dev.millrace.state.bytes.KeyCodec;
import java.util.List;

/** A compiled GROUP BY: from a row to the key of its group, and from a key to the KEY slots. */
public final class GroupKeys {
  private final KeyMaker maker;
  private final List<Type> types;
  private final ByteWriter key = new ByteWriter();

  public GroupKeys(List<Expression> keys, ExpressionCompiler compiler) {
    maker = compiler.key(keys);
    types = Expressions.types(keys);
  }

  public byte[] of(Scope scope) {
    key.clear();
    maker.write(scope, key);
    return key.toBytes();
  }

  public Row values(byte[] group) {
    return KeyCodec.read(new ByteReader(group), types);
  }
}
