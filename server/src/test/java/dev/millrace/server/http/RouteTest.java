package dev.millrace.server.http;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.javalin.Javalin;
import org.junit.jupiter.api.Test;

class RouteTest {
  @Test
  void aRouteThatDeclaresNoNeedStopsTheStart() {
    Javalin server = Javalin.create(config -> config.routes.get("/new", context -> {}));
    assertThatThrownBy(() -> Route.all(server.unsafe.internalRouter))
        .hasMessageContaining("GET /new must declare one Need");
  }
}
