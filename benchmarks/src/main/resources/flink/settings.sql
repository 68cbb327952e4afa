-- What every Flink job is run with.
SET 'parallelism.default' = '${threads}';
SET 'pipeline.object-reuse' = 'true';
SET 'table.local-time-zone' = 'UTC';
SET 'restart-strategy.type' = 'none';
SET 'execution.checkpointing.interval' = '${commitMillis} ms';
SET 'execution.checkpointing.dir' = '${checkpoints}';
SET 'execution.checkpointing.incremental' = 'true';
SET 'state.backend.type' = '${backend}';
-- As much as Millrace has for cached state and for RocksDB together.
SET 'taskmanager.memory.managed.size' = '${stateBytes}';
SET 'jobmanager.rpc.address' = '127.0.0.1';
SET 'jobmanager.bind-host' = '127.0.0.1';
SET 'taskmanager.host' = '127.0.0.1';
SET 'taskmanager.bind-host' = '127.0.0.1';
SET 'rest.address' = '127.0.0.1';
SET 'rest.bind-address' = '127.0.0.1';
