package example;

import dev.millrace.model.Type;
import dev.millrace.model.function.AggregatePlugIn;
import java.math.BigInteger;
import java.util.List;

/** The product of positive integers. */
public final class Product implements AggregatePlugIn {
  public String name() {
    return "product";
  }

  public List<Type> parameters() {
    return List.of(Type.LONG);
  }

  public Type returns() {
    return Type.LONG;
  }

  public Accumulator create() {
    return new Running(BigInteger.ONE);
  }

  public Accumulator restore(byte[] saved) {
    return new Running(new BigInteger(saved));
  }

  private static final class Running implements Reversible {
    private BigInteger product;

    Running(BigInteger product) {
      this.product = product;
    }

    public void add(List<Object> arguments) {
      product = product.multiply(factor(arguments));
    }

    public void remove(List<Object> arguments) {
      product = product.divide(factor(arguments));
    }

    public Object result() {
      return product.longValueExact();
    }

    public byte[] save() {
      return product.toByteArray();
    }

    private static BigInteger factor(List<Object> arguments) {
      long factor = (Long) arguments.get(0);
      if (factor <= 0) {
        throw new IllegalArgumentException(factor + " is not positive");
      }
      return BigInteger.valueOf(factor);
    }
  }
}
