/**
 * What an adapter is to the planner and to its host, and the interfaces that users implement to add
 * one. It opens no file or socket itself.
 */
package dev.millrace.model.adapter;
