Millrace is under the Apache License 2.0; see LICENSE. It ships the libraries below in lib/,
unchanged. Where a library offers a choice of licences, it is shipped under the one named here.
The texts of the other licences are in licenses/. Many jars also hold their own licence and
notices, mostly in META-INF.

Libraries with reciprocal licences
==================================

These two ship in binary form only. Their licences cover their own files and not Millrace's, and
nothing in Millrace's licence limits your rights under them. If you pass one on, keep its notices
and say where its source is. If you pass on a changed one, offer your changed source under the same
licence. Their contributors give no warranty and accept no liability.

JeroMQ, org.zeromq:jeromq, for the zmq adapter
  Mozilla Public License 2.0: licenses/MPL-2.0.txt
  Source: https://github.com/zeromq/jeromq, or the sources jar of its Maven coordinates

Jakarta Servlet, jakarta.servlet:jakarta.servlet-api, for the HTTP server
  Copyright (c) Oracle and/or its affiliates and others; Copyright 2004 The Apache Software Foundation
  Eclipse Public License 2.0: licenses/EPL-2.0.txt
  Source: https://github.com/jakartaee/servlet, or the sources jar of its Maven coordinates

The console's JavaScript
========================

A node serves these to browsers. Both are under the MIT licence: licenses/MIT.txt

CodeMirror, org.webjars.npm:codemirror
  Copyright (C) 2017 by Marijn Haverbeke <marijn@haverbeke.berlin> and others
uPlot, org.webjars.npm:uplot
  Copyright (c) 2022 Leon Sorokin

Copyright notices that the jars do not hold
===========================================

Each notice goes in front of the text of its licence in licenses/.

com.github.luben:zstd-jni, BSD-2-Clause
  Copyright (c) 2015-present, Luben Karavelov. All rights reserved.
com.google.protobuf:protobuf-java, BSD-3-Clause
  Copyright 2008 Google Inc. All rights reserved.
com.google.re2j:re2j, BSD-3-Clause
  Copyright (c) 2009, 2020, 2021 The Go Authors. All rights reserved.
eu.neilalexander:jnacl, BSD-2-Clause
  Copyright (c) 2011, Neil Alexander T. All rights reserved.
net.sf.jopt-simple:jopt-simple, MIT
  Copyright (c) 2004-2015 Paul R. Holser, Jr.
net.sourceforge.argparse4j:argparse4j, MIT
  Copyright (C) 2011-2015 Tatsuhiro Tsujikawa; Copyright (C) 2015 Andrew January
org.antlr:antlr4-runtime, BSD-3-Clause
  Copyright (c) 2012-2017 The ANTLR Project. All rights reserved.
org.jline:jline, BSD-3-Clause
  Copyright (c) the original author or authors. All rights reserved.
org.pcollections:pcollections, MIT
  Copyright (c) 2008, 2022 Harold Cooper and Ran Ari-Gur. All rights reserved.

The native libraries inside rocksdbjni, zstd-jni, snappy-java and lz4-java include:

Bitshuffle, MIT
  Copyright (c) 2014 Kiyoshi Masui
bzip2, bzip2 licence
  Copyright (C) 1996-2019 Julian R Seward
LevelDB, BSD-3-Clause
  Copyright (c) 2011 The LevelDB Authors. All rights reserved.
LZ4 and xxHash, BSD-2-Clause
  Copyright (c) 2011-2020, Yann Collet. All rights reserved.
Snappy, BSD-3-Clause
  Copyright (c) 2011, Google Inc. All rights reserved.
zlib, zlib licence
  Copyright (C) 1995-2024 Jean-loup Gailly and Mark Adler
Zstandard, BSD-3-Clause
  Copyright (c) Meta Platforms, Inc. and affiliates. All rights reserved.

snappy-java is linked statically with libstdc++, under the GCC Runtime Library Exception.

All libraries
=============

<#assign preferred = ["Apache-2.0", "MIT", "BSD-2-Clause", "BSD-3-Clause", "EPL-2.0", "MPL-2.0"]/>
<#list dependencyMap as entry>
<#assign project = entry.getKey()/>
${project.name} (${project.groupId}:${project.artifactId}:${project.version})
<#list preferred as licence>
<#if entry.getValue()?seq_contains(licence)>
  ${licence}
<#break>
</#if>
</#list>
<#if project.url??>
  ${project.url}
</#if>

</#list>
